package loiter.cluster.control;

import loiter.cluster.World;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import loiter.scenario.Scenario;

/** Holds back an application's first job until enough of its executors have registered, or it has waited too long. */
final class StartGate {
    private static final long POLL_INTERVAL = 100 * Time.MILLISECOND;
    private static final double USUAL_RATIO = 0.8;

    private final Tenant tenant;
    private final Agenda agenda;
    private final boolean countsCores;
    private final double ratio;
    private final int initialExecutors;
    private final long start;
    private final Step opening;

    private StartGate(Tenant tenant) {
        this.tenant = tenant;
        World world = tenant.app.world();
        agenda = world.agenda();
        countsCores = world.scenario().cluster().manager() == Cluster.Manager.STANDALONE;
        ratio = Math.min(
                1,
                tenant.spark
                        .get(SparkKeys.SCHEDULER_MIN_REGISTERED_RESOURCES_RATIO)
                        .orElse(countsCores ? 0 : USUAL_RATIO));
        initialExecutors = tenant.limit;
        start = agenda.now();
        opening = Step.of(tenant.app::startJobs);
    }

    /** Starts the jobs of an application that has just registered, now or later. */
    static void startJobsOf(Tenant tenant) {
        Scenario scenario = tenant.app.world().scenario();
        // Pinned executors and recorded jobs have their own times, and with no start-up there is nothing to wait for.
        boolean mayWait = scenario.cluster().executors().isEmpty()
                && scenario.recorded() == null
                && scenario.cluster().startup().mean() > 0;
        if (mayWait) {
            new StartGate(tenant).close();
        } else {
            tenant.app.startJobs();
        }
    }

    private void close() {
        long longest = Time.ofMillis(tenant.spark.get(SparkKeys.SCHEDULER_MAX_REGISTERED_RESOURCES_WAITING_TIME));
        agenda.schedule(opening, nextPoll(start + longest), Phase.SUBMIT);
        check();
        tenant.onJoin(executor -> check());
    }

    private void check() {
        if (opening.isScheduled() && hasEnough()) {
            agenda.schedule(opening, nextPoll(agenda.now()), Phase.SUBMIT);
        }
    }

    private boolean hasEnough() {
        if (countsCores) {
            long asked = tenant.spark.get(SparkKeys.CORES_MAX).orElse(0);
            return tenant.servingCores() >= ratio * asked;
        }
        int asked = initialExecutors == Sizing.UNLIMITED ? Math.max(1, tenant.granted()) : initialExecutors;
        return tenant.serving() >= ratio * asked;
    }

    private long nextPoll(long from) {
        return from + Math.floorMod(start - from, POLL_INTERVAL);
    }
}
