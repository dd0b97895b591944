package loiter.policy.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import loiter.event.StageInfo;
import loiter.policy.PoolView;
import loiter.policy.TaskSet;
import org.jspecify.annotations.Nullable;

/** A task set, with what has been learned about it and its place in a {@link Lineup}. */
final class LiveSet {
    final TaskSet set;
    final PoolView pool;
    final Job job;
    final TaskTimes.Kind kind;
    final double blocksPerTask;

    /** The lowest in a pool goes first. */
    double priority;

    int position;

    /** All the sets by position, while they are in one pool. Some may have ended. */
    @Nullable
    List<LiveSet> onlyLine;

    @Nullable
    LiveSet next;

    private int nextTask;

    /** A job for as long as it has a live set. */
    static final class Job {
        final List<LiveSet> sets = new ArrayList<>(1);

        /** Children come after their parents. Null when it has to be asked for again. */
        @Nullable
        List<Later> waiting;
    }

    /** A stage that a job has yet to start. */
    record Later(StageInfo stage, int tasks, TaskTimes.Kind kind) {}

    LiveSet(TaskSet set, Job job, TaskTimes times) {
        this.set = set;
        this.job = job;
        pool = set.pool();
        kind = times.kindOf(set.info().stage());
        blocksPerTask = TaskTimes.blocksPerTask(set);
    }

    boolean isAheadOf(LiveSet other) {
        return pool.equals(other.pool) ? position < other.position : pool.rank() < other.pool.rank();
    }

    /** Goes round and round the pending tasks, of which there must be one. */
    int nextPendingInTurn() {
        int task = set.nextPending(nextTask);
        task = task == TaskSet.NO_TASK ? set.nextPending(0) : task;
        nextTask = task + 1;
        return task;
    }

    double taskMillis() {
        return kind.millis(blocksPerTask);
    }

    /** A running task counts as half done. */
    double tasksLeft() {
        return set.pendingCount() + set.runningCount() / 2.0;
    }

    List<Later> laterStages() {
        return Objects.requireNonNullElse(job.waiting, List.of());
    }
}
