package loiter.scheduler.task;

import loiter.scheduler.Scheduler;

/** What the driver knows about one executor. */
final class ExecutorState {
    final int index;
    final int host;
    final int rack;
    final int slots;
    final int declared;

    int busySlots;

    /** Its slots while it may be offered, and otherwise 0. */
    int offeredSlots;

    /** The offered slots that are not busy. */
    int freeSlots;

    /** Whether it counts for locality: it has been neither lost nor decommissioned. */
    boolean isAlive = true;

    boolean isLost;
    boolean isWithheld;
    boolean isExcluded;

    /** When it was told to leave, or -1. */
    long decommissionedAt = -1;

    ExecutorState(Scheduler.NewExecutor joined, int rack) {
        this.index = joined.index();
        this.host = joined.host();
        this.slots = joined.slots();
        this.declared = joined.declared();
        this.rack = rack;
        this.offeredSlots = slots;
    }
}
