package loiter.event;

/** How a job ended. */
public enum JobOutcome {
    SUCCEEDED,
    FAILED,
    CANCELLED,
    /** It could never have finished, so the run gave it up. */
    STALLED
}
