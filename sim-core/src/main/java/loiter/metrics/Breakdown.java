package loiter.metrics;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import loiter.conf.Pool;
import loiter.event.JobInfo;

/** A way to divide a run's jobs into parts. */
public enum Breakdown {
    NAME,
    GROUP,
    POOL,
    APP,
    /** By the number of tasks that a job ran, in powers of ten. */
    SIZE;

    private static final List<String> SIZES =
            List.of("1-10 tasks", "11-100 tasks", "101-1,000 tasks", "over 1,000 tasks");

    /** Its name in result files and on the command line. */
    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The order in which its parts are listed. */
    public Comparator<String> order() {
        return this == SIZE ? Comparator.comparingInt(SIZES::indexOf) : Comparator.naturalOrder();
    }

    String partOf(JobInfo job, long tasks) {
        return switch (this) {
            case NAME -> job.name();
            case GROUP -> Objects.requireNonNullElse(job.group(), "(none)");
            case POOL -> Objects.requireNonNullElse(job.pool(), Pool.DEFAULT_NAME);
            case APP -> job.app().name();
            case SIZE -> SIZES.get(tasks <= 10 ? 0 : tasks <= 100 ? 1 : tasks <= 1000 ? 2 : 3);
        };
    }
}
