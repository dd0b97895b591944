package loiter.event;

/**
 * One attempt of a stage, which the task scheduler runs as one task set on behalf of a job. All its events carry the same object.
 *
 * @param number counts the earlier attempts of this stage
 * @param index counts those of all the run's stages, so that state can be kept in an array; see {@link PerStage}
 * @param footprint serves only the simulator's speed
 */
public record StageAttempt(
        JobInfo job, StageInfo stage, int number, int tasks, long submitMillis, int index, Footprint footprint) {
    public StageAttempt(JobInfo job, StageInfo stage, int number, int tasks, long submitMillis, int index) {
        this(job, stage, number, tasks, submitMillis, index, new Footprint());
    }
}
