package loiter.engine;

/** Virtual time is a {@code long} of nanoseconds. The scheduler and the result files see whole milliseconds. */
public final class Time {
    public static final long MILLISECOND = 1_000_000;
    public static final long SECOND = 1000 * MILLISECOND;

    /** About 73 years: later than any run, and small enough that the sum of two times cannot overflow. */
    public static final long NEVER = Long.MAX_VALUE / 4;

    private Time() {}

    public static long toMillis(long nanos) {
        return nanos / MILLISECOND;
    }

    /** The time a drawn duration later, and no later than {@link #NEVER}. */
    public static long after(long time, double nanos) {
        return Math.min(time + Math.min((long) (nanos + 0.5), NEVER), NEVER);
    }

    public static long ofMillis(long millis) {
        return Math.min(millis, NEVER / MILLISECOND) * MILLISECOND;
    }
}
