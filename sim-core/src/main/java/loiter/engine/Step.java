package loiter.engine;

/** Something that happens at a point in virtual time. It can be scheduled again and again, so it costs no allocation. */
public abstract class Step implements Touchable {
    static final int UNSCHEDULED = Integer.MIN_VALUE;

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
