package loiter.scenario;

import java.util.Locale;
import loiter.engine.Time;

/** The most that an input may hold. Each limit is far above real use, and input beyond it is refused at once. */
public final class Limits {
    public static final int FILE_BYTES = 128 << 20;
    public static final int NESTING = 50;
    /** The values that all the aliases of a file stand for, together. */
    public static final int ALIASED_VALUES = 10_000_000;

    public static final int BASE_CHAIN = 20;
    /** The characters in a line of a properties file or a job table. */
    public static final int LINE_LENGTH = 1_000_000;

    public static final int HOSTS = 200_000;
    public static final int CORES = 100_000;
    public static final int PARTITIONS = 100_000_000;
    public static final int REPLICATION = 512;
    /** Of one job or one event. */
    public static final int COPIES = 10_000_000;

    public static final long TASKS = 2_000_000_000;
    public static final long DURATION = 3650 * 86_400 * Time.SECOND;
    public static final long BYTES = 1L << 53;

    /** Reading stops after this many, because more would only bury the first. */
    public static final int PROBLEMS = 100;

    private Limits() {}

    /** The message for a count that is too high. */
    public static String exceeded(String what, long limit) {
        return String.format(Locale.ROOT, "more than the limit of %,d %s", limit, what);
    }
}
