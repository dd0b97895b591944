package loiter.scheduler.task;

import loiter.conf.Locality;
import loiter.event.Footprint;
import loiter.event.StageAttempt;
import loiter.policy.RunningTask;
import loiter.scheduler.Attempt;
import loiter.scheduler.Backend;
import loiter.scheduler.RddNode;
import loiter.scheduler.Shuffle;
import org.jspecify.annotations.Nullable;

/** The driver's record of an attempt. It is reused. */
@SuppressWarnings("NullAway.Init") // a launch fills in the fields
final class TaskAttempt implements Attempt, RunningTask {
    TaskSetRun set;
    ExecutorState on;
    Backend.Killable running;
    long id;
    int task;
    int number;
    Locality locality;
    boolean speculative;
    long launchMillis;

    /** Its place among the launches of its set. */
    int position;

    boolean holdsSlot;
    boolean lostToOtherCopy;

    /** Its task's, once it has been looked up. A slow attempt is asked for it at every check. */
    @Nullable
    TaskHistory history;

    // The set's unreported attempts, in order of launch.
    @Nullable
    TaskAttempt earlier;

    @Nullable
    TaskAttempt later;

    /** Its set's, if it was launched as a loner. */
    Object @Nullable [] footprint;

    /** The next in a round's launches, or among the spare records. */
    @Nullable
    TaskAttempt next;

    @Override
    public boolean isLoner() {
        return footprint != null;
    }

    @Override
    public long touch(int depth) {
        if (depth == 0) {
            return task + (long) Footprint.read(next);
        }
        return footprint == null ? touchNeighbours(depth) : touchSet(depth, footprint);
    }

    private long touchSet(int depth, Object[] objects) {
        if (depth == 1) {
            return set.lastLaunchRound
                    + Footprint.read(set.exclusions)
                    + Footprint.read(set.chosenLevel)
                    + Footprint.read(objects[objects.length - 1]);
        }
        return depth == 2 ? Footprint.touch(objects) : set.states.copies(task);
    }

    private long touchNeighbours(int depth) {
        if (depth == 1) {
            boolean isLinked = earlier != null && earlier.later == this && later != null && later.earlier == this;
            return (isLinked ? 1L : 0L) + on.index + on.freeSlots + set.states.copies(task);
        }
        PlaceStacks lists = set.hostLists();
        int list = lists.listOf(on.host);
        if (list == PlaceStacks.NO_LIST) {
            return 0;
        }
        return depth == 2 ? lists.peek(list) : lists.touch(list, set.states);
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public StageAttempt stage() {
        return set.batch.info();
    }

    @Override
    public RddNode rdd() {
        return set.batch.rdd();
    }

    @Override
    public @Nullable Shuffle output() {
        return set.batch.output();
    }

    @Override
    public int partition() {
        return set.batch.partitionOf(task);
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public int task() {
        return task;
    }

    @Override
    public int executor() {
        return on.index;
    }

    @Override
    public Locality locality() {
        return locality;
    }

    @Override
    public boolean speculative() {
        return speculative;
    }

    @Override
    public long launchMillis() {
        return launchMillis;
    }
}
