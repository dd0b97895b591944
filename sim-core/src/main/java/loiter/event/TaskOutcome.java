package loiter.event;

/** How an attempt ended. */
public enum TaskOutcome {
    SUCCESS,
    FAILED,
    FETCH_FAILED,
    EXECUTOR_LOST,
    KILLED
}
