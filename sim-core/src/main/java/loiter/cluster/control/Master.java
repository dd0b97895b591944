package loiter.cluster.control;

import java.util.ArrayList;
import java.util.List;
import loiter.cluster.World;
import loiter.conf.RecoveryMode;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.scheduler.Scheduler;

/** What only the standalone master does: it tells of lost workers, gives up on applications, and fails over. */
final class Master {
    private static final int REGISTRATION_TRIES = 3;
    private static final long REGISTRATION_INTERVAL = 20 * Time.SECOND;

    private final Agenda agenda;
    private final Manager manager;
    private final int maxRetries;
    private final boolean storesState;
    private final long recoveryTimeout;

    /** The workers whose loss the applications have yet to be told of. */
    private final List<Worker> unreported = new ArrayList<>();

    private final Step recovery = Step.of(this::resume);
    private boolean isAlive = true;

    /** Whether a worker or an application has gone that the next master will wait to hear from. */
    private boolean missesSomeone;

    Master(World world, Manager manager) {
        this.manager = manager;
        agenda = world.agenda();
        SparkConf spark = world.scenario().apps().get(0).spark();
        maxRetries = spark.get(SparkKeys.DEPLOY_MAX_EXECUTOR_RETRIES);
        storesState = spark.get(SparkKeys.DEPLOY_RECOVERY_MODE) != RecoveryMode.NONE;
        recoveryTimeout = Time.ofMillis(spark.get(SparkKeys.DEPLOY_RECOVERY_TIMEOUT));
    }

    /** Runs the action when the application's driver gets an answer, which it does not try for long. */
    void whenReached(Tenant tenant, Runnable action) {
        tryToReach(tenant, action, REGISTRATION_TRIES);
    }

    private void tryToReach(Tenant tenant, Runnable action, int triesLeft) {
        if (triesLeft == 0) {
            tenant.app.abort("no master answered its driver");
        } else if (isAlive) {
            action.run();
        } else {
            agenda.at(
                    agenda.now() + REGISTRATION_INTERVAL, Phase.JOIN, () -> tryToReach(tenant, action, triesLeft - 1));
        }
    }

    void executorCrashed(Tenant tenant) {
        boolean isCounted = manager.isServing() && manager.tenants().contains(tenant) && !manager.isPinned();
        if (isCounted && maxRetries >= 0 && ++tenant.retries >= maxRetries && tenant.leases.isEmpty()) {
            tenant.app.abort("the master removed the application, whose executors reached "
                    + SparkKeys.DEPLOY_MAX_EXECUTOR_RETRIES + " (" + maxRetries + ")");
        }
    }

    /** Tells every application that the worker is gone, as soon as there is a master to do so. */
    void remove(Worker dead) {
        if (!manager.isServing()) {
            unreported.add(dead);
            return;
        }
        for (Lease lease : List.copyOf(dead.leases)) {
            manager.exit(lease, Scheduler.Loss.WORKER_LOST, "its host was lost");
        }
        manager.tenants().forEach(tenant -> tenant.app.scheduler().workerLost(dead.host));
    }

    /** A worker or an application has gone. */
    void noteAbsence() {
        missesSomeone |= !isAlive;
    }

    /** Returns whether there was a master to kill. */
    boolean kill() {
        boolean wasAlive = isAlive;
        isAlive = false;
        agenda.cancel(recovery);
        manager.setServing(false);
        return wasAlive;
    }

    void replace() {
        isAlive = true;
        if (!storesState && !manager.isPinned()) {
            List<Tenant> unknown = List.copyOf(manager.tenants());
            manager.tenants().clear();
            unknown.forEach(this::disown);
        }
        manager.tenants().forEach(this::resetLimit);
        agenda.schedule(recovery, agenda.now() + (storesState && missesSomeone ? recoveryTimeout : 0), Phase.JOIN);
    }

    /** The workers list their executors for the new master, which has them kill those that it does not know. */
    private void disown(Tenant tenant) {
        tenant.whyCutOff =
                "the new master does not know the application, since " + SparkKeys.DEPLOY_RECOVERY_MODE + " is NONE";
        for (Lease lease : List.copyOf(tenant.leases.values())) {
            manager.exit(lease, Scheduler.Loss.CRASHED, "the new master did not know it");
        }
    }

    /** What was stored is the limit with which the application registered. */
    private void resetLimit(Tenant tenant) {
        if (tenant.spark.get(SparkKeys.DYNAMIC_ENABLED)) {
            tenant.limit = 0;
            tenant.whyCutOff = "the new master has not been told how many executors dynamic allocation wants";
        }
    }

    private void resume() {
        missesSomeone = false;
        manager.setServing(true);
        unreported.forEach(this::remove);
        unreported.clear();
        // Settling wakes the drivers whose requests have gone unanswered.
        manager.tenants().forEach(tenant -> tenant.app.settleSoon());
    }
}
