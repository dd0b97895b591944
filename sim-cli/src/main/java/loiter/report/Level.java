package loiter.report;

/**
 * A quantity that changes in steps, kept in constant space as its mean over slices of time. The slices widen as the run
 * goes on. A change costs the same however long it lasts, and changes may come in any order.
 */
final class Level {
    private static final int SLICES = 2000;

    private final double[] changes = new double[SLICES];

    /** For each slice, the sum of every change in it times its time. */
    private final double[] moments = new double[SLICES];

    private long width = 1;

    /** The width at which a run of this length fits. */
    static long sliceMillis(long end) {
        long width = 1;
        while (end >= width * SLICES) {
            width *= widening(width);
        }
        return width;
    }

    /** Goes through 1, 2, 10, 20, 100 and so on: round numbers, each a multiple of the one before. */
    private static int widening(long width) {
        return Long.toString(width).startsWith("1") ? 2 : 5;
    }

    void change(long time, double amount) {
        if (time >= width * SLICES) {
            widenTo(sliceMillis(time));
        }
        int slice = (int) (time / width);
        changes[slice] += amount;
        moments[slice] += amount * time;
    }

    void add(Level other) {
        widenTo(other.width);
        other.widenTo(width);
        for (int i = 0; i < SLICES; i++) {
            changes[i] += other.changes[i];
            moments[i] += other.moments[i];
        }
    }

    /** The mean in each slice of {@link #sliceMillis}. No change may come after the end. */
    double[] means(long end) {
        widenTo(sliceMillis(end));
        double[] means = new double[(int) ((end + width - 1) / width)];
        double level = 0;
        for (int i = 0; i < means.length; i++) {
            long from = i * width;
            long to = Math.min(from + width, end);
            means[i] = Math.max(0, level + (changes[i] * to - moments[i]) / (to - from));
            level += changes[i];
        }
        return means;
    }

    private void widenTo(long wider) {
        if (wider <= width) {
            return;
        }
        long factor = wider / width;
        for (int i = 1; i < SLICES; i++) {
            int merged = (int) (i / factor);
            changes[merged] += changes[i];
            moments[merged] += moments[i];
            changes[i] = 0;
            moments[i] = 0;
        }
        width = wider;
    }
}
