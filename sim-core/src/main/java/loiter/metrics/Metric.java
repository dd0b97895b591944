package loiter.metrics;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import loiter.conf.Locality;

/** A figure that sums up a run. The order is that of the columns in the result files. */
public enum Metric {
    MAKESPAN_MS("makespan", Unit.TIME),
    MEAN_JOB_MS("mean job time", Unit.TIME),
    P50_JOB_MS("median job time", Unit.TIME),
    P95_JOB_MS("p95 job time", Unit.TIME),
    P99_JOB_MS("p99 job time", Unit.TIME),
    JOBS("jobs", Unit.COUNT),
    FAILED_JOBS("failed jobs", Unit.COUNT),
    STALLED_JOBS("stalled jobs", Unit.COUNT),
    STAGES("stage attempts", Unit.COUNT),
    TASKS("task attempts", Unit.COUNT),
    PROCESS_LOCAL("PROCESS_LOCAL attempts", Unit.COUNT),
    NODE_LOCAL("NODE_LOCAL attempts", Unit.COUNT),
    NO_PREF("NO_PREF attempts", Unit.COUNT),
    RACK_LOCAL("RACK_LOCAL attempts", Unit.COUNT),
    ANY("ANY attempts", Unit.COUNT),
    HELD_CORE_MS("core time held", Unit.CORE_TIME),
    USEFUL_CORE_MS("useful core time", Unit.CORE_TIME),
    WASTED_CORE_MS("wasted core time", Unit.CORE_TIME),
    IDLE_LOCALITY_CORE_MS("core time idle for locality", Unit.CORE_TIME),
    IDLE_NO_WORK_CORE_MS("core time idle for lack of work", Unit.CORE_TIME),
    REMOTE_BYTES("data read remotely", Unit.BYTES),
    CACHE_HITS("cache hits", Unit.COUNT),
    CACHE_MISSES("cache misses", Unit.COUNT),
    EVICTIONS("evictions", Unit.COUNT),
    COST("cost", Unit.MONEY),
    CANCELLED_JOBS("cancelled jobs", Unit.COUNT),
    MAX_JOB_MS("longest job time", Unit.TIME),
    /** Of the attempts that prefer some place, the share that ran on a host that they prefer. */
    LOCAL_SHARE("locality", Unit.SHARE),
    /** A job's slowdown is its time over the least that its tasks, as they ran, would need with no queueing. */
    MEAN_SLOWDOWN("mean slowdown", Unit.RATIO),
    MAX_SLOWDOWN("worst slowdown", Unit.RATIO);

    /** What a metric counts. Times are in milliseconds, and a share runs from 0 to 1. */
    public enum Unit {
        TIME,
        CORE_TIME,
        COUNT,
        BYTES,
        MONEY,
        SHARE,
        RATIO
    }

    private final String label;
    private final Unit unit;

    Metric(String label, Unit unit) {
        this.label = label;
        this.unit = unit;
    }

    /** The metric with this column name, in any letter case. */
    public static Optional<Metric> named(String column) {
        return Arrays.stream(values())
                .filter(metric -> metric.name().equalsIgnoreCase(column))
                .findFirst();
    }

    /** The count of attempts at a level. */
    public static Metric of(Locality level) {
        return valueOf(level.name());
    }

    /** Its name in result files and on the command line. */
    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Its name in a sentence. */
    public String label() {
        return label;
    }

    public Unit unit() {
        return unit;
    }

    public boolean isHigherBetter() {
        return this == LOCAL_SHARE || this == PROCESS_LOCAL || this == NODE_LOCAL || this == CACHE_HITS;
    }

    /** A value for people to read. */
    public String format(double value) {
        return switch (unit) {
            case TIME -> Units.time(value);
            case CORE_TIME -> Units.coreTime(value);
            case COUNT -> Units.count(value);
            case BYTES -> Units.bytes(value);
            case MONEY -> Units.number(value);
            case SHARE -> Units.share(value);
            case RATIO -> Units.ratio(value);
        };
    }

    /** A value for a result file: plain digits with no exponent, and nothing for NaN. */
    public String plain(double value) {
        return Units.plain(value, unit == Unit.MONEY || unit == Unit.SHARE ? 6 : 3);
    }
}
