package loiter.event;

/** One attempt of a stage, which the task scheduler runs as one task set on behalf of a job. All its events carry the same object. */
public record StageAttempt(JobInfo job, StageInfo stage, int number, int tasks, long submitMillis) {}
