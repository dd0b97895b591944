package loiter.event;

/** An application, numbered in order of declaration. */
public record AppInfo(int index, String name, double coresPerTask) {
    /** How many of its tasks fit on that many cores. */
    public int slotsOf(int cores) {
        return slotsOf(cores, coresPerTask);
    }

    /** The margin keeps a fraction of a core for each task from losing a slot to rounding. */
    public static int slotsOf(int cores, double coresPerTask) {
        return (int) (cores / coresPerTask + 1e-9);
    }
}
