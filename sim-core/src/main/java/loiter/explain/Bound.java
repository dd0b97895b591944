package loiter.explain;

/** What kept a step of the critical path from being shorter. */
public enum Bound {
    LOCALITY_WAIT,
    /** Its tasks filled every core, wave after wave. */
    CORES,
    OTHER_STAGES,
    EXECUTOR_START,
    /** One task far longer than the rest. */
    LONG_TASK,
    /** Its tasks all started early and took as long as they take. */
    TASK_TIME,
    FAILURES,
    /** No stage was there to run: a job had yet to be submitted, or a failed stage to be submitted again. */
    SUBMISSION
}
