package loiter.cluster.control;

import static java.util.Objects.requireNonNull;

import java.util.List;
import loiter.cluster.Application;
import loiter.cluster.Executor;
import loiter.cluster.World;
import loiter.conf.Key;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** How and when the drivers learn that an executor or a host has died. */
final class Losses {
    private static final int HEARTBEATS_PER_WORKER_TIMEOUT = 4;

    private final World world;
    private final Agenda agenda;
    private final Manager manager;
    private final @Nullable Master master;

    /** Under the slowdown model, a driver hears at once that its executors are lost, and hears nothing else. */
    private final boolean isInstant;

    Losses(World world, Manager manager, @Nullable Master master) {
        this.world = world;
        this.manager = manager;
        this.master = master;
        agenda = world.agenda();
        isInstant = world.scenario().model().slowdown() != null;
    }

    /** The executor has joined, and its process dies or hangs while its host lives. */
    void executorDies(Lease lease, boolean isSilent) {
        if (!isInstant && isSilent) {
            fallSilent(lease);
        } else if (!isInstant && !manager.isServing()) {
            disconnect(lease);
        } else {
            manager.exit(lease, Scheduler.Loss.CRASHED, "killed");
            if (master != null) {
                master.executorCrashed(lease.tenant);
            }
        }
    }

    void hostDies(Worker worker, boolean isSilent) {
        world.topology().markDead(worker.host);
        boolean hasMaster = !isInstant && master != null;
        for (Lease lease : List.copyOf(worker.leases)) {
            if (isInstant || lease.executor == null) {
                manager.exit(lease, Scheduler.Loss.REMOVED, "its host was lost");
            } else if (isSilent) {
                fallSilent(lease);
            } else if (!manager.isServing()) {
                disconnect(lease);
            } else {
                manager.exit(
                        lease, hasMaster ? Scheduler.Loss.WORKER_LOST : Scheduler.Loss.REMOVED, "its host was lost");
            }
        }
        world.costModel().hostGone(worker.host);
        if (master == null) {
            return;
        }
        master.noteAbsence();
        if (hasMaster && isSilent) {
            long timeout = millis(world.scenario().apps().get(0).spark(), SparkKeys.WORKER_TIMEOUT);
            long lastHeard = lastBeat(worker.machine.at(), timeout / HEARTBEATS_PER_WORKER_TIMEOUT);
            agenda.at(firstCheckAfter(lastHeard + timeout, 0, timeout), Phase.EVENT, () -> master.remove(worker));
        } else if (hasMaster) {
            master.remove(worker);
        }
    }

    /** The driver goes on giving it tasks, until a check finds its last heartbeat too old. */
    private void fallSilent(Lease lease) {
        Application app = lease.tenant.app;
        SparkConf spark = lease.tenant.spark;
        app.membership().silence(requireNonNull(lease.executor));
        long lastHeard = lastBeat(lease.joinTime, millis(spark, SparkKeys.EXECUTOR_HEARTBEAT_INTERVAL));
        long noticed = firstCheckAfter(
                lastHeard + millis(spark, SparkKeys.STORAGE_BLOCK_MANAGER_HEARTBEAT_TIMEOUT_MS),
                app.spec().at(),
                millis(spark, SparkKeys.NETWORK_TIMEOUT_INTERVAL));
        agenda.at(noticed, Phase.EVENT, () -> manager.exit(lease, Scheduler.Loss.CRASHED, "its heartbeats stopped"));
    }

    /** The driver sees the connection close, and waits a little for a report that no master will send. */
    private void disconnect(Lease lease) {
        Application app = lease.tenant.app;
        Executor executor = requireNonNull(lease.executor);
        app.membership().silence(executor);
        app.scheduler().withhold(executor.info().index());
        long delay = millis(lease.tenant.spark, SparkKeys.STANDALONE_EXECUTOR_REMOVE_DELAY_ON_DISCONNECTION);
        agenda.at(
                agenda.now() + delay,
                Phase.EVENT,
                () -> manager.exit(lease, Scheduler.Loss.CRASHED, "its connection closed"));
    }

    private static long millis(SparkConf spark, Key<Long> key) {
        return Time.ofMillis(spark.get(key));
    }

    private long lastBeat(long first, long interval) {
        return agenda.now() - Math.floorMod(agenda.now() - first, interval);
    }

    private long firstCheckAfter(long time, long first, long interval) {
        long from = Math.max(time, agenda.now());
        return from + interval - Math.floorMod(from - first, interval);
    }
}
