package loiter.cluster;

import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.event.JobInfo;
import loiter.event.TaskOutcome;
import loiter.scheduler.Scheduler;

/** Follows one application from inside the world. It may set steps, but must leave the application alone till they run. */
public interface Watcher {
    /** The scheduler has handled all its news. */
    default void settled(Scheduler scheduler) {}

    default void jobSubmitted(JobInfo job, LiveRdd rdd) {}

    default void jobEnded(JobInfo job) {}

    /** The attempt has given up its slot. */
    default void attemptEnded(Execution execution, TaskOutcome outcome) {}

    /** A map task's output has moved to the executor. */
    default void outputArrived(LiveShuffle shuffle, Executor executor) {}

    /** A cached RDD has been dropped. */
    default void unpersisted() {}

    /** No job will read the shuffle again. */
    default void forgotten(LiveShuffle shuffle) {}
}
