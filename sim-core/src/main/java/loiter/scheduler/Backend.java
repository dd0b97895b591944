package loiter.scheduler;

import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.policy.Machines;

/** What a driver asks of its cluster. None of these calls may call back into the {@link Scheduler}. */
public interface Backend {
    long nowMillis();

    Machines machines();

    /** Starts the attempt. The result tells it to die; it then still has to stop and be reported. */
    Killable launch(Attempt attempt);

    /** A new {@link loiter.event.StageAttempt#index}. */
    int nextStageIndex();

    /** An attempt of the stage that ends in this RDD has begun. */
    default void stageSubmitted(RddNode rdd) {}

    void jobEnded(JobInfo job, JobOutcome outcome, String reason);

    /** Where the RDD's partitions are cached at this moment. The answer does not change afterwards. */
    CachedPartitions cached(RddNode rdd);

    /** Runs the action after a delay, and then settles the scheduler. The result cancels it. */
    Killable setAlarm(long delayMillis, Alarm kind, Runnable action);

    /** The driver wants this executor killed and replaced, because failures have excluded it. */
    void killExcluded(int executor);

    /** While a host is excluded, the driver accepts no new executor there. */
    void hostExcluded(int host, boolean isExcluded);

    /** Something that can be told to stop. */
    interface Killable {
        void kill();
    }

    /** The driver's timers. */
    enum Alarm {
        STAGE_PLANNED,
        RESUBMIT_FAILED_STAGES,
        ABORT_UNSCHEDULABLE_SET,
        WAKE_POLICY
    }
}
