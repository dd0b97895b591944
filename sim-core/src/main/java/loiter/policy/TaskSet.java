package loiter.policy;

import java.util.function.Consumer;
import loiter.conf.Locality;
import loiter.event.StageAttempt;
import loiter.event.WaitStep;

/** The tasks of one stage attempt. */
public interface TaskSet {
    /** Stands for no task. */
    int NO_TASK = -1;

    /** The job, the stage and the number of tasks. */
    StageAttempt info();

    PoolView pool();

    /** A small number that no other live set has, so that state can be kept in an array; see {@link PerTaskSet}. */
    int handle();

    /** The tasks that have neither succeeded nor a running attempt. */
    int pendingCount();

    int runningCount();

    int succeededCount();

    /** The lowest pending task that is {@code from} or higher, or {@link #NO_TASK}. */
    int nextPending(int from);

    /** The most local task within the limit that {@link #canLaunch} on the executor, or {@link #NO_TASK}. */
    int bestTask(int executor, Locality limit);

    /** Whether the task is pending and earlier failures do not exclude it from the executor. */
    boolean canLaunch(int task, int executor);

    /** The level at which the task would run on the executor. */
    Locality localityOn(int task, int executor);

    /** The hosts that hold the task's data, if any do. */
    int[] preferredHosts(int task);

    /** The bytes that the task will read, from datasets and shuffles. */
    long inputBytes(int task);

    /** The attempts whose result has not come yet, oldest first. Each is valid only during its call. */
    void forEachRunning(Consumer<RunningTask> action);

    /** Whether some task has asked for a place at this level that has a live executor, busy or not. */
    boolean canUse(Locality level);

    /** Whether some pending task asks for a place at this level, with or without an executor. */
    boolean hasWorkAt(Locality level);

    /**
     * Whether the set looks as if it had a task or a speculative copy to launch. Like Spark's, its lists are cleaned lazily, so this can
     * stay true after the last launch, until an offer with the limit {@code ANY} finds nothing.
     */
    boolean hasEntries();

    /** Tells the run's listeners about the set's wait, so that they can explain idle slots. */
    void report(WaitStep step, Locality level);
}
