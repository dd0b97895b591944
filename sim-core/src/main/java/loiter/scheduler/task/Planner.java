package loiter.scheduler.task;

import java.util.List;
import loiter.policy.WaitingStage;
import loiter.scheduler.FetchFailure;

/** What the task scheduler tells the planner about the tasks of one stage attempt, in the order of the mailbox. */
public interface Planner {
    void taskSucceeded(int partition, int executor);

    /** Whether the map task's output is registered at another executor. This is a question, and needs no mailbox. */
    boolean hasOutputElsewhere(int partition, int executor);

    /** The stages that the job has yet to start. This too is a question. */
    List<WaitingStage> waitingStages();

    /** A finished map task has lost its output and is pending again in its set. */
    void taskResubmitted(int partition);

    void fetchFailed(FetchFailure failure);

    void taskSetAborted(String reason);
}
