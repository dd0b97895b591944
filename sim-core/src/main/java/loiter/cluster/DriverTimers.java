package loiter.cluster;

import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** An application's revive and speculation timers. Ticks that could change nothing are skipped. */
final class DriverTimers {
    private final Application app;
    private final Agenda agenda;
    private final Tick revive;
    private final @Nullable Tick speculation;

    /** Whether the speculation timer has been put off, which holds only for as long as nothing happens. */
    private boolean isDozing = true;

    private long nextCheckMillis = -1;

    DriverTimers(Application app) {
        this.app = app;
        agenda = app.world().agenda();
        SparkConf spark = app.spec().spark();
        int rank = app.info().index();
        long start = app.spec().at();
        long reviveInterval = Time.ofMillis(spark.get(SparkKeys.SCHEDULER_REVIVE_INTERVAL));
        revive = new Tick(
                agenda,
                Phase.REVIVE_TICK,
                rank,
                start,
                reviveInterval,
                () -> app.scheduler().offerAll());
        long interval = Time.ofMillis(spark.get(SparkKeys.SPECULATION_INTERVAL));
        speculation = spark.get(SparkKeys.SPECULATION)
                ? new Tick(agenda, Phase.SPECULATION_TICK, rank, start + interval, interval, this::checkSpeculation)
                : null;
    }

    private void checkSpeculation() {
        nextCheckMillis = app.scheduler().checkSpeculation();
    }

    /** Called each time that the scheduler has settled. */
    void update(Scheduler scheduler) {
        if (!revive.isScheduled() && scheduler.wantsOffers()) {
            revive.setFrom(agenda.now());
        }
        if (speculation != null && (isDozing || nextCheckMillis >= 0)) {
            isDozing = nextCheckMillis >= 0;
            speculation.setFrom(isDozing ? Time.ofMillis(nextCheckMillis) : agenda.now());
            nextCheckMillis = -1;
        }
    }

    void stop() {
        agenda.cancel(revive);
        if (speculation != null) {
            agenda.cancel(speculation);
        }
    }
}
