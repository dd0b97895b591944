package loiter.explain;

/** What a finding is about. */
public enum Cause {
    /** Tasks queue for the few hosts that hold their data. */
    BUSY_HOST(0.05),
    /** Reducers queue for the few hosts that hold most of the map output. */
    PILED_REDUCERS(0.05),
    /** Tasks sit out their waits and then run remotely all the same. */
    FUTILE_WAIT(0.05),
    /** Tasks wait for locality, with no one host to blame. */
    LOCALITY_WAIT(0.05),
    NO_EXECUTOR_AT_DATA(0.1),
    SLOW_REMOTE_TASKS(0.1),
    /** Under FAIR, jobs queue in a pool that is FIFO. */
    FAIR_IN_ORDER(0.1),
    FIFO_QUEUE(0.2),
    NOWHERE_TO_SPECULATE(0.1),
    LONG_TASK(0.25),
    FEW_TASKS(0.5),
    LATE_EXECUTORS(0.2),
    IDLE_BETWEEN_JOBS(0.4),
    WASTED_ATTEMPTS(0.1),
    RECOMPUTED_CACHE(0.1);

    private final double notableShare;

    Cause(double notableShare) {
        this.notableShare = notableShare;
    }

    /** Whether it is worth a finding when it accounts for this share of the run. */
    boolean isNotableAt(double share) {
        return share >= notableShare;
    }

    /** Whether it is only worth saying if its remedy works, since every run has some of it. */
    boolean isOrdinary() {
        return this == LOCALITY_WAIT || this == SLOW_REMOTE_TASKS || this == FIFO_QUEUE;
    }

    /** Whether it leaves cores idle for locality. */
    public boolean isWait() {
        return this == BUSY_HOST || this == PILED_REDUCERS || this == FUTILE_WAIT || this == LOCALITY_WAIT;
    }
}
