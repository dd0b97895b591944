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

/** Executors that leave in good order: they get no more tasks, and exit when those that they have are over. */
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
        tenant.spark
                .get(SparkKeys.EXECUTOR_DECOMMISSION_FORCE_KILL_TIMEOUT)
                .ifPresent(timeout -> agenda.at(agenda.now() + Time.ofMillis(timeout), Phase.EVENT, exit));
        if (executor.isIdle()) {
            agenda.at(agenda.now(), Phase.EVENT, exit);
        } else {
            whenIdle.put(executor, exit);
            if (watched.add(tenant.app)) {
                tenant.app.watch(this);
            }
        }
    }

    @Override
    public void attemptEnded(Execution execution, TaskOutcome outcome) {
        Runnable next = execution.on().isIdle() ? whenIdle.remove(execution.on()) : null;
        if (next != null) {
            agenda.at(agenda.now(), Phase.EVENT, next);
        }
    }
}
