package loiter.metrics;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import loiter.event.JobOutcome;

/** Adds up jobs that have ended. */
final class JobTally {
    private static final int KEPT_TIMES = 100;

    private final int[] outcomes = new int[JobOutcome.values().length];
    private final LongArrayList times = new LongArrayList();
    private final Levels levels = new Levels();
    private long firstSubmit = Long.MAX_VALUE;
    private long lastEnd;
    private double totalTime;
    private double totalSlowdown;
    private double maxSlowdown;

    void add(long submit, long end, JobOutcome outcome, double slowdown, Levels attempts) {
        outcomes[outcome.ordinal()]++;
        levels.addAll(attempts);
        firstSubmit = Math.min(firstSubmit, submit);
        lastEnd = Math.max(lastEnd, end);
        if (outcome == JobOutcome.SUCCEEDED) {
            times.add(end - submit);
            totalTime += end - submit;
            totalSlowdown += slowdown;
            maxSlowdown = Math.max(maxSlowdown, slowdown);
        }
    }

    Map<Metric, Double> values() {
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        levels.putInto(values);
        int jobs = 0;
        for (int count : outcomes) {
            jobs += count;
        }
        values.put(Metric.JOBS, (double) jobs);
        values.put(Metric.MAKESPAN_MS, jobs == 0 ? 0.0 : (double) (lastEnd - firstSubmit));
        values.put(Metric.FAILED_JOBS, (double) outcomes[JobOutcome.FAILED.ordinal()]);
        values.put(Metric.STALLED_JOBS, (double) outcomes[JobOutcome.STALLED.ordinal()]);
        values.put(Metric.CANCELLED_JOBS, (double) outcomes[JobOutcome.CANCELLED.ordinal()]);
        if (!times.isEmpty()) {
            long[] sorted = sortedTimes();
            values.put(Metric.MEAN_JOB_MS, totalTime / sorted.length);
            values.put(Metric.P50_JOB_MS, (double) percentile(sorted, 50));
            values.put(Metric.P95_JOB_MS, (double) percentile(sorted, 95));
            values.put(Metric.P99_JOB_MS, (double) percentile(sorted, 99));
            values.put(Metric.MAX_JOB_MS, (double) percentile(sorted, 100));
            values.put(Metric.MEAN_SLOWDOWN, totalSlowdown / sorted.length);
            values.put(Metric.MAX_SLOWDOWN, maxSlowdown);
        }
        return values;
    }

    long[] keptTimes() {
        long[] sorted = sortedTimes();
        if (sorted.length <= KEPT_TIMES) {
            return sorted;
        }
        long[] kept = new long[KEPT_TIMES];
        for (int i = 0; i < KEPT_TIMES; i++) {
            kept[i] = percentile(sorted, i + 1);
        }
        return kept;
    }

    private long[] sortedTimes() {
        Arrays.sort(times.elements(), 0, times.size());
        return times.toLongArray();
    }

    /** By nearest rank, so it is the time of some job. */
    private static long percentile(long[] sorted, int percent) {
        return sorted[(int) (((long) sorted.length * percent + 99) / 100) - 1];
    }
}
