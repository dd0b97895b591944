package loiter.metrics;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import loiter.event.JobOutcome;
import org.jspecify.annotations.Nullable;

/** The metrics of one run, or of some of its jobs. Immutable. */
public final class Summary implements Serializable {
    private static final long serialVersionUID = 1;

    /** The summary of no jobs, in which every metric is missing. */
    public static final Summary EMPTY = of(Map.of());

    /** The metrics that a {@link Part} has. */
    public static final List<Metric> PART_METRICS = List.of(
            Metric.MAKESPAN_MS,
            Metric.MEAN_JOB_MS,
            Metric.P50_JOB_MS,
            Metric.P95_JOB_MS,
            Metric.P99_JOB_MS,
            Metric.JOBS,
            Metric.FAILED_JOBS,
            Metric.STALLED_JOBS,
            Metric.TASKS,
            Metric.PROCESS_LOCAL,
            Metric.NODE_LOCAL,
            Metric.NO_PREF,
            Metric.RACK_LOCAL,
            Metric.ANY,
            Metric.CANCELLED_JOBS,
            Metric.MAX_JOB_MS,
            Metric.LOCAL_SHARE,
            Metric.MEAN_SLOWDOWN,
            Metric.MAX_SLOWDOWN);

    /** Jobs that did not succeed, for one reason, with the name of the first. */
    public record Problem(JobOutcome outcome, String reason, String firstJob, int jobs) implements Serializable {
        /** As in {@code nightly and 3 others}. */
        public String whichJobs() {
            return firstJob + (jobs > 1 ? " and " + Units.count(jobs - 1L, "other") : "");
        }
    }

    /** The job and task metrics of the jobs that share a name, a pool or the like. */
    public record Part(Breakdown by, String name, Summary summary) implements Serializable {}

    private final double[] values;
    private final long[] jobTimes;
    private final List<Problem> problems;
    private final List<Part> parts;

    Summary(Map<Metric, Double> values, long[] jobTimes, List<Problem> problems, List<Part> parts) {
        this.values = new double[Metric.values().length];
        Arrays.fill(this.values, Double.NaN);
        values.forEach((metric, value) -> this.values[metric.ordinal()] = value);
        this.jobTimes = jobTimes;
        this.problems = List.copyOf(problems);
        this.parts = List.copyOf(parts);
    }

    /** A summary of these metrics alone. */
    public static Summary of(Map<Metric, Double> values) {
        return new Summary(values, new long[0], List.of(), List.of());
    }

    /** NaN if the run has no such figure: a cost with no price, or a job time when no job succeeded. */
    public double get(Metric metric) {
        return values[metric.ordinal()];
    }

    public boolean has(Metric metric) {
        return !Double.isNaN(get(metric));
    }

    /** The value for people to read. */
    public String format(Metric metric) {
        return metric.format(get(metric));
    }

    /** Whether no job failed or stalled. */
    public boolean isHealthy() {
        return !(get(Metric.FAILED_JOBS) > 0 || get(Metric.STALLED_JOBS) > 0);
    }

    /** The milliseconds that successful jobs took, in rising order; past 100 jobs, 100 evenly spaced quantiles. */
    public long[] jobTimes() {
        return jobTimes.clone();
    }

    /** Why jobs failed, stalled or were cancelled: the first ten reasons for each outcome, in order of time. */
    public List<Problem> problems() {
        return problems;
    }

    /** Empty unless the breakdown was asked for; {@link Breakdown#SIZE} always is. */
    public List<Part> parts(Breakdown by) {
        return parts.stream().filter(part -> part.by() == by).toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Summary that
                && Arrays.equals(values, that.values)
                && Arrays.equals(jobTimes, that.jobTimes)
                && problems.equals(that.problems)
                && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.stream(Metric.values())
                .filter(this::has)
                .map(metric -> metric.column() + "=" + metric.plain(get(metric)))
                .collect(Collectors.joining(", "));
    }
}
