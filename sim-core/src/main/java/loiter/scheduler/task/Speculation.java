package loiter.scheduler.task;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Optional;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.AppInfo;

/** Decides from one set's finished tasks how long an attempt may run before it is worth a copy. */
final class Speculation {
    private final Rules rules;
    private final int tasks;

    /** The lower half of the durations, negated so that the largest is on top. */
    private final LongHeapPriorityQueue lower = new LongHeapPriorityQueue();

    private final LongHeapPriorityQueue upper = new LongHeapPriorityQueue();

    /**
     * An application's settings for speculation.
     *
     * @param fixedThreshold for sets that fit one executor, until enough of their tasks have finished
     * @param killInterval how long an executor is expected to last once it is decommissioned
     */
    record Rules(
            double quantile,
            double multiplier,
            long minRuntime,
            Optional<Long> fixedThreshold,
            int slotsPerExecutor,
            Optional<Long> killInterval,
            boolean usesUpperMedian) {

        static Rules of(SparkConf spark) {
            return new Rules(
                    spark.get(SparkKeys.SPECULATION_QUANTILE),
                    spark.get(SparkKeys.SPECULATION_MULTIPLIER),
                    spark.get(SparkKeys.SPECULATION_MIN_TASK_RUNTIME),
                    spark.get(SparkKeys.SPECULATION_TASK_DURATION_THRESHOLD),
                    spark.get(SparkKeys.EXECUTOR_CORES)
                            .map(cores -> AppInfo.slotsOf(cores, spark.get(SparkKeys.TASK_CPUS)))
                            .orElse(1),
                    spark.get(SparkKeys.EXECUTOR_DECOMMISSION_KILL_INTERVAL),
                    spark.version().isAtLeast(3, 1));
        }
    }

    Speculation(Rules rules, int tasks) {
        this.rules = rules;
        this.tasks = tasks;
    }

    void record(long duration) {
        upper.enqueue(duration);
        lower.enqueue(-upper.dequeueLong());
        if (lower.size() > upper.size()) {
            upper.enqueue(-lower.dequeueLong());
        }
    }

    /** An attempt that has run longer than this is slow. Infinite while the set has nothing to judge by. */
    double threshold() {
        boolean hasFixed =
                rules.fixedThreshold().isPresent() && rules.fixedThreshold().get() > 0;
        if (tasks == 1 && !hasFixed) {
            return Double.POSITIVE_INFINITY;
        }
        if (hasQuorum()) {
            return Math.max(rules.multiplier() * median(), (double) rules.minRuntime());
        }
        return hasFixed && tasks <= rules.slotsPerExecutor()
                ? (double) rules.fixedThreshold().get()
                : Double.POSITIVE_INFINITY;
    }

    /** Whether {@link #isDoomed} can hold for any attempt. */
    boolean watchesDecommissions() {
        return rules.killInterval().isPresent() && hasQuorum();
    }

    /** Whether the attempt's executor will be gone before a typical task would have finished. */
    boolean isDoomed(TaskAttempt attempt) {
        long toldAt = attempt.on.decommissionedAt;
        return toldAt >= 0
                && attempt.launchMillis + median()
                        > toldAt + rules.killInterval().orElseThrow();
    }

    private boolean hasQuorum() {
        return lower.size() + upper.size() >= Math.max(1, (int) (rules.quantile() * tasks));
    }

    private double median() {
        boolean isMean = !rules.usesUpperMedian() && lower.size() == upper.size();
        return isMean ? (upper.firstLong() - lower.firstLong()) / 2.0 : (double) upper.firstLong();
    }
}
