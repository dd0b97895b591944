package loiter.engine;

/** Something that happens at a point in virtual time. It can be scheduled again and again, so it costs no allocation. */
public abstract class Step {
    static final int UNSCHEDULED = Integer.MIN_VALUE;
    static final int TOUCH_DEPTHS = 5;

    long time;
    long order;
    boolean isTick;

    /** Its index in the heap, or the complement of its index in a bucket of the wheel. */
    int place = UNSCHEDULED;

    public static Step of(Runnable action) {
        return new Step() {
            @Override
            protected void run() {
                action.run();
            }
        };
    }

    protected abstract void run();

    /**
     * Reads, and returns any sum of, the memory that {@link #run} will need, as far as so many references away. Steps
     * that are nearly due are touched together, one depth after another, so that in a large cluster the processor waits
     * for all their memory at once.
     */
    protected long touch(int depth) {
        return 0;
    }

    /** Whether it needs a lot of memory that hardly any other step does. */
    protected boolean isLoner() {
        return false;
    }

    public final boolean isScheduled() {
        return place != UNSCHEDULED;
    }

    /** When it is due, while it is scheduled. */
    public final long time() {
        return time;
    }

    final boolean isInWheel() {
        return place < 0 && place != UNSCHEDULED;
    }

    final boolean precedes(Step other) {
        return time != other.time ? time < other.time : order < other.order;
    }
}
