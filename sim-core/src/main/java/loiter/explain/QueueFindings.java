package loiter.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkKeys;
import loiter.explain.Suspect.Remedy;
import loiter.input.Setting;
import loiter.metrics.Units;
import org.jspecify.annotations.Nullable;

/** The words and remedies for small jobs that wait behind large ones. */
final class QueueFindings {
    private QueueFindings() {}

    /** A pool is FIFO unless it is declared otherwise. Only with no pool declared at all is the default pool FAIR. */
    static boolean isFifoPool(AppRun app, String name) {
        List<Pool> pools = app.declared.pools();
        if (pools == null) {
            return !name.equals(Pool.DEFAULT_NAME);
        }
        Pool pool = declared(pools, name);
        return pool == null || pool.mode() == SchedulingMode.FIFO;
    }

    private static @Nullable Pool declared(List<Pool> pools, String name) {
        Pool last = null;
        for (Pool pool : pools) {
            last = pool.name().equals(name) ? pool : last;
        }
        return last;
    }

    static Suspect fairInOrder(StageRun stage, double share) {
        String pool = AppRun.poolOf(stage.attempt.job());
        List<Pool> pools = stage.app.declared.pools();
        String why = pools != null && declared(pools, pool) != null
                ? "whose mode is FIFO"
                : pool.equals(Pool.DEFAULT_NAME)
                        ? "which turns FIFO as soon as any other pool is declared"
                        : "which is not declared and therefore FIFO";
        String evidence = queue(stage) + " FAIR shares cores between pools, and both jobs are in the pool " + pool
                + ", " + why + ".";
        Remedy remedy =
                new Remedy("Or make theirs share too, with the schedulingMode FAIR", List.of(fairPool(pool)), false);
        String advice = "Put the jobs in different pools.";
        return new Suspect(
                Cause.FAIR_IN_ORDER, share, "FAIR still runs jobs in order", evidence, advice, List.of(remedy));
    }

    static Suspect fifoQueue(StageRun stage, double share) {
        List<Setting> settings = new ArrayList<>(List.of(new Setting(SparkKeys.SCHEDULER_MODE.name(), "FAIR")));
        String pool = AppRun.poolOf(stage.attempt.job());
        if (pool.equals(AppRun.poolOf(Objects.requireNonNull(stage.ahead).job())) && isFifoPool(stage.app, pool)) {
            settings.add(fairPool(pool));
        }
        String evidence = queue(stage) + " Under FIFO the earlier job gets every core that it can use.";
        Remedy remedy = new Remedy("Share the cores between jobs", settings, false);
        return new Suspect(
                Cause.FIFO_QUEUE, share, "Small jobs queue behind large ones", evidence, "", List.of(remedy));
    }

    private static Setting fairPool(String pool) {
        return new Setting("pools." + pool + ".mode", "FAIR");
    }

    private static String queue(StageRun stage) {
        return Words.capital(Words.job(stage.attempt.job())) + " waited "
                + Units.time(stage.timeSpent().queueing())
                + " behind " + Words.job(Objects.requireNonNull(stage.ahead).job()) + " to run "
                + Units.count(stage.attempt.tasks(), "task") + " of " + Units.time(stage.times.mean()) + ".";
    }
}
