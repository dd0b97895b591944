package loiter.cluster;

import java.util.function.ObjIntConsumer;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.event.TaskOutcome;
import loiter.scheduler.CachedPartitions;

/** Decides how long attempts take, and keeps the data that they leave behind. One serves all the applications of a run. */
public interface CostModel {
    /** Gets the attempt going. Now or later, it must be given its end by {@link Execution#endAt}. */
    void start(Execution execution);

    /** The attempt is over, as planned or not. The driver has not heard of it yet. */
    void stop(Execution execution, TaskOutcome outcome);

    /** Whether the driver must first fetch the result of an attempt that has stopped. If so, the model reports it. */
    default boolean reportsSuccessLater(Execution execution) {
        return false;
    }

    /** The executor's process has ended. Its attempts have been stopped. */
    void executorGone(Executor executor);

    /** The host is dead, and its executors are gone. */
    void hostGone(int host);

    /** Where the RDD's partitions are cached at this moment. The answer does not change afterwards. */
    CachedPartitions cached(LiveRdd rdd);

    /** Whether cached partitions would be lost with the executor. */
    boolean holdsCachedBlocks(Executor executor);

    /** Tells of each partition that the executor has cached. */
    void forEachCachedOn(Executor executor, ObjIntConsumer<LiveRdd> action);

    /** Copies a cached partition, if it is still there and finds room. Calls back from a later step in any case. */
    void copyCached(LiveRdd rdd, int partition, Executor from, Executor to, Runnable whenDone);

    /** Takes the time to read a file from one executor's disk into another. Calls back from a later step. */
    void copyFile(long bytes, Executor from, Executor to, Runnable whenDone);

    void unpersist(LiveRdd rdd);

    /** No job will read the shuffle again. */
    void forget(LiveShuffle shuffle);
}
