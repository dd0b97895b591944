package loiter.engine;

/** The order of steps that fall on the same instant. */
public enum Phase {
    /** Hosts, applications and executors arrive. */
    JOIN,
    SUBMIT,
    /** Faults and requests from outside, and the news of them. */
    EVENT,
    /** Data has moved. */
    TRANSFER,
    TASK_END,
    RESUBMIT,
    ABORT,
    SPECULATION_TICK,
    /** Set only when it has something to decide, so it counts as work. */
    ALLOCATION_TICK,
    REVIVE_TICK,
    /** Work that waits until all else of the instant has happened, such as sharing out the links again. */
    LAST;

    /** Ticks come round again and again, so they are no sign that a run is getting anywhere. */
    boolean isTick() {
        return this == SPECULATION_TICK || this == REVIVE_TICK;
    }
}
