package loiter.scheduler;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongMaps;
import java.util.function.ObjIntConsumer;
import loiter.event.JobOutcome;
import loiter.event.TaskOutcome;
import org.jspecify.annotations.Nullable;

/** What a cluster tells a driver. After each step of the world, call {@link #settle}. Executors go by their index. */
public interface Scheduler {
    /** Jobs must come in order of id. */
    void submit(JobRequest job);

    void cancelJob(int job);

    void cancelGroup(String group);

    void cancelStage(int stage);

    void cancelAll();

    /** Fails the jobs that need the attempt's stage, for a cause that no retry can mend. */
    void abort(Attempt attempt, String reason);

    /** Ends every job as stalled, with the cause as the driver sees it. */
    void giveUp();

    /** Ends every job for a cause that lies outside the driver. */
    default void endAll(JobOutcome outcome, String reason) {
        cancelAll();
    }

    /** Executors must come in order of index. The new one is offered at once. */
    void executorJoined(NewExecutor executor);

    /** No more offers for an executor that is being killed or has gone silent. */
    void withhold(int executor);

    /** The executor will leave: it gets no more tasks and no longer counts for locality. Its attempts go on. */
    void decommission(int executor);

    /** The attempts that ran there end with it, and get no call of their own. */
    void executorLost(int executor, Loss loss);

    /** The master has reported that a worker is gone, and with it all the shuffle files of its host. */
    void workerLost(int host);

    /** The attempt has stopped, and its slot is offered again. The driver does not yet know how it ended. */
    void attemptStopped(Attempt attempt);

    /** The outcome of a stopped attempt. The fetch failure goes with that outcome only. */
    void attemptReported(Attempt attempt, TaskOutcome outcome, @Nullable FetchFailure fetchFailure);

    /** Handles all that is queued, with the rounds of offers that it calls for. */
    void settle();

    /** Whether a round over all executors could change anything. */
    boolean wantsOffers();

    /** A round over all executors, as the revive timer makes. */
    void offerAll();

    /** Marks slow tasks, and returns the first time at which another check could, if nothing else happens. */
    long checkSpeculation();

    /** The tasks of submitted stages that wait for a slot. */
    int pendingTasks();

    /** The free slots of the executors that get offers. */
    int freeSlots();

    /** The speculative copies that wait for a slot. */
    int pendingCopies();

    /** The task sets with a task that is excluded from every executor. */
    int unschedulableSets();

    /** About how many tasks of the stages in progress prefer each host, finished ones included. */
    default Int2LongMap tasksByPreferredHost() {
        return Int2LongMaps.EMPTY_MAP;
    }

    /** Where the driver believes the shuffle's output to be. */
    MapOutputs outputsOf(Shuffle shuffle);

    /** Tells of each map task whose output is registered at the executor. */
    default void forEachOutputOn(int executor, ObjIntConsumer<Shuffle> action) {}

    /** A map task's output has been copied. It is registered at its new place, if it still is at the old one. */
    default void outputMoved(Shuffle shuffle, int map, int from, int to) {}

    /** No job will read the shuffle again. */
    void forget(Shuffle shuffle);

    /**
     * An executor that is ready for tasks.
     *
     * @param declared its place among the executors as the scenario declares them, which orders some searches
     */
    record NewExecutor(int index, int host, int slots, int declared) {}

    /** Why an executor has gone. */
    enum Loss {
        /** The process died, which counts against the tasks that it ran. */
        CRASHED,
        /** It was killed, released or cut off, through no fault of its tasks. */
        REMOVED,
        /** Its worker was lost, and with it all the shuffle files of its host. */
        WORKER_LOST
    }
}
