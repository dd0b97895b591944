package loiter.engine;

import org.jspecify.annotations.Nullable;

/** Something that happens at a point in virtual time. It can be scheduled again and again, so it costs no allocation. */
public abstract class Step {
    static final int UNSCHEDULED = -1;
    static final int IN_WHEEL = -2;

    long time;
    long order;
    boolean isTick;

    /** An index in the heap, or one of the constants above. */
    int place = UNSCHEDULED;

    @Nullable
    Step next;

    @Nullable
    Step previous;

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
     * Reads, and returns any sum of, the memory that {@link #run} will need first. Steps that are nearly due are touched
     * together, so that in a large cluster the processor waits for all their memory at once, not for one after another.
     */
    protected long touch() {
        return 0;
    }

    public final boolean isScheduled() {
        return place != UNSCHEDULED;
    }

    /** When it is due, while it is scheduled. */
    public final long time() {
        return time;
    }

    final boolean precedes(Step other) {
        return time != other.time ? time < other.time : order < other.order;
    }
}
