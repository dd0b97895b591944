package loiter.scheduler.task;

import loiter.conf.Locality;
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

    /** The next in a round's launches, or among the spare records. */
    @Nullable
    TaskAttempt next;

    @Override
    public int runningInSet() {
        return set.running;
    }

    @Override
    public long touchAll(Object[] attempts, int count, boolean withSets, boolean withPlaces) {
        return set.around.prefetcher().touch(attempts, count, withSets, withPlaces);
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
