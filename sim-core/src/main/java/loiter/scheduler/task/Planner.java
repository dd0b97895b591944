package loiter.scheduler.task;

import loiter.scheduler.FetchFailure;

/** What the task scheduler tells the part of the driver that plans stages. The calls come from the driver's mailbox. */
public interface Planner {
    void taskSucceeded(TaskBatch batch, int partition, int executor);

    /** A finished map task has lost its output and is pending again in its set. */
    void taskResubmitted(TaskBatch batch, int partition);

    void fetchFailed(TaskBatch batch, FetchFailure failure);

    void taskSetAborted(TaskBatch batch, String reason);
}
