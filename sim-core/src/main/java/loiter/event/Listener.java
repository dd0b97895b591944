package loiter.event;

import java.util.List;
import loiter.conf.Locality;

/**
 * Sees a run's events as they happen, in order of time, on the thread that runs it. Override what you need.
 *
 * <p>A {@link TaskInfo} is reused once its {@link #taskEnded} call returns. Everything else may be kept.
 */
public interface Listener {
    default void appStarted(long now, AppInfo app) {}

    default void appEnded(long now, AppInfo app) {}

    default void executorAdded(long now, ExecutorInfo executor) {}

    /** Follows the ends of the attempts that ran there. An executor that lasts leaves when its application ends. */
    default void executorRemoved(long now, ExecutorInfo executor, String reason) {}

    /** Gives the job's final stage and every ancestor. Those that are never submitted were skipped. */
    default void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {}

    /** Every submitted job ends. The reason is empty for a job that succeeded. */
    default void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {}

    default void stageSubmitted(long now, StageAttempt attempt) {}

    /** The failure is empty for an attempt that completed. Some of its tasks may still be running. */
    default void stageEnded(long now, StageAttempt attempt, String failure) {}

    default void taskStarted(long now, TaskInfo task) {}

    default void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {}

    /** A running task was marked as slow, so that a copy may start on another host. */
    default void taskMarkedSlow(long now, StageAttempt attempt, int partition) {}

    /** A step in a task set's wait for locality, and the level that it concerns. */
    default void waitChanged(long now, StageAttempt attempt, WaitStep step, Locality level) {}

    /**
     * The use of an application's cores, which holds until the next call.
     *
     * @param waiting the free cores that pending tasks could use but have not been given
     */
    default void coresChanged(long now, AppInfo app, double held, double busy, double waiting) {}

    /** The bytes a second that cross the hosts' NICs and the racks' uplinks, which hold until the next call. */
    default void networkChanged(long now, double betweenHosts, double betweenRacks) {}

    /** A cached partition was pushed out of an executor's memory. */
    default void blockEvicted(long now, ExecutorInfo executor, String rdd, int partition) {}

    /** What the hosts' time has cost, once at the end of a run in which they have a price. */
    default void billed(long now, double cost) {}
}
