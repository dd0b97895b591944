package loiter.cluster.control;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import loiter.cluster.Application;
import loiter.cluster.Execution;
import loiter.cluster.Executor;
import loiter.cluster.Watcher;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.event.TaskOutcome;
import loiter.scheduler.Scheduler;

/**
 * Executors that leave in good order. Each gets no more tasks, and exits when those that it has are over and, with
 * storage decommissioning, its data has moved.
 */
final class Decommissions implements Watcher {
    private final Agenda agenda;
    private final Manager manager;
    private final Set<Application> watched = new HashSet<>();

    /** What each busy executor does once it is idle. */
    private final Map<Executor, Runnable> whenIdle = new HashMap<>();

    Decommissions(Agenda agenda, Manager manager) {
        this.agenda = agenda;
        this.manager = manager;
    }

    /** The executor's host will die, so its time may be limited. */
    void startOnNotice(Lease lease) {
        start(lease, "its host had notice");
        Runnable kill = () -> manager.exit(lease, Scheduler.Loss.REMOVED, "its decommissioning took too long");
        lease.tenant
                .spark
                .get(SparkKeys.EXECUTOR_DECOMMISSION_FORCE_KILL_TIMEOUT)
                .ifPresent(timeout -> agenda.at(agenda.now() + Time.ofMillis(timeout), Phase.EVENT, kill));
    }

    void start(Lease lease, String cause) {
        if (lease.isLeaving) {
            return;
        }
        Tenant tenant = lease.tenant;
        Runnable exit = () -> manager.exit(lease, Scheduler.Loss.REMOVED, "decommissioned, as " + cause);
        Executor executor = lease.executor;
        if (executor == null) {
            exit.run();
            return;
        }
        tenant.markLeaving(lease);
        manager.passSoon();
        tenant.app.scheduler().decommission(executor.info().index());
        if (tenant.spark.get(SparkKeys.STORAGE_DECOMMISSION_ENABLED)) {
            Evacuation evacuation = new Evacuation(tenant, executor, exit);
            // A step of its own lets all that get notice together leave before any is chosen as a peer.
            agenda.at(agenda.now(), Phase.EVENT, () -> evacuation.sendRound(false));
            onceIdle(executor, () -> evacuation.sendRound(true));
        } else {
            onceIdle(executor, exit);
        }
    }

    private void onceIdle(Executor executor, Runnable action) {
        if (executor.isIdle()) {
            agenda.at(agenda.now(), Phase.EVENT, action);
        } else {
            whenIdle.put(executor, action);
            if (watched.add(executor.app())) {
                executor.app().watch(this);
            }
        }
    }

    @Override
    public void attemptEnded(Execution execution, TaskOutcome outcome) {
        Runnable action = execution.on().isIdle() ? whenIdle.remove(execution.on()) : null;
        if (action != null) {
            agenda.at(agenda.now(), Phase.EVENT, action);
        }
    }
}
