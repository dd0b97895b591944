package loiter.scheduler.task;

import static java.util.Objects.requireNonNull;

import java.util.List;
import loiter.conf.Locality;
import loiter.policy.ClusterView;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.TaskSet;
import loiter.policy.WaitingStage;
import loiter.scheduler.Backend;
import org.jspecify.annotations.Nullable;

/** Runs rounds of offers: shows each to the policy, holds it to the rules, and then starts what it has launched. */
final class OfferRound implements Round {
    private final Executors executors;
    private final Offers offers;
    private final Pools pools;
    private final TaskSets sets;
    private final Backend backend;
    private final Policy policy;
    private final UndecidedSets undecided;

    /** Null unless failures exclude. */
    private final @Nullable UnschedulableSets unschedulable;

    private @Nullable TaskAttempt firstLaunched;
    private @Nullable TaskAttempt lastLaunched;
    private long nextTaskId;
    private long serial;
    private long now;
    private boolean isOpen;

    /** The one executor on offer, or null if all are. */
    private @Nullable ExecutorState only;

    private @Nullable TaskSetRun current;
    private boolean hasShownAllSets;
    private boolean isRepeat;
    private boolean checksSets;
    private long wakeTime = Long.MAX_VALUE;

    OfferRound(
            TaskSetRun.Surroundings around,
            OfferOrder order,
            Pools pools,
            TaskSets sets,
            Policy policy,
            @Nullable UnschedulableSets unschedulable) {
        this.executors = around.executors();
        this.backend = around.backend();
        this.offers = new Offers(executors, order);
        this.pools = pools;
        this.sets = sets;
        this.policy = policy;
        this.undecided = new UndecidedSets(pools.order());
        this.unschedulable = unschedulable;
    }

    UndecidedSets undecided() {
        return undecided;
    }

    /** Offers one executor, or all for null. Returns when the policy asked to be woken, or {@link Long#MAX_VALUE}. */
    long run(@Nullable ExecutorState executor, long cause) {
        serial++;
        now = backend.nowMillis();
        only = executor;
        current = null;
        hasShownAllSets = pools.sort() == null;
        wakeTime = Long.MAX_VALUE;
        checksSets = unschedulable != null && unschedulable.couldFindAny(sets.withExclusions());
        if (executor != null || unschedulable != null) {
            isRepeat = false;
            undecided.forget();
        } else {
            isRepeat = undecided.begin(now);
        }
        if (!hasShownAllSets && hasFreeSlot()) {
            if (executor == null) {
                offers.begin(now, cause);
            }
            isOpen = true;
            policy.schedule(this);
            isOpen = false;
        }
        while (checksSets && !hasShownAllSets) {
            nextTaskSet();
        }
        for (TaskAttempt attempt = firstLaunched; attempt != null; attempt = attempt.next) {
            attempt.running = backend.launch(attempt);
        }
        firstLaunched = null;
        lastLaunched = null;
        return wakeTime;
    }

    @Override
    public @Nullable TaskSet nextTaskSet() {
        if (checksSets && current != null && current.lastLaunchRound != serial) {
            requireNonNull(unschedulable).check(current);
        }
        current = hasShownAllSets ? null : current == null ? pools.first() : pools.after(current);
        hasShownAllSets = current == null;
        return current;
    }

    @Override
    public @Nullable TaskSet nextUndecidedTaskSet() {
        return isRepeat ? undecided.next() : nextTaskSet();
    }

    @Override
    public List<WaitingStage> waitingStages(TaskSet set) {
        return ((TaskSetRun) set).batch.planner().waitingStages();
    }

    @Override
    public int nextOffer(int previous) {
        if (only == null) {
            return offers.next(previous);
        }
        return previous == NONE && only.freeSlots > 0 ? only.index : NONE;
    }

    @Override
    public int nextOffer(int previous, TaskSet taskSet, Locality limit) {
        TaskSetRun set = (TaskSetRun) taskSet;
        if (only != null) {
            return previous == NONE && set.mayHaveTaskFor(only, limit) && hasOfferFor(set) ? only.index : NONE;
        }
        int executor = previous;
        do {
            executor = offers.next(executor, set, limit);
        } while (executor != NONE && set.exclusions != null && set.excludes(executors.get(executor)));
        return executor;
    }

    @Override
    public boolean hasOfferFor(TaskSet taskSet) {
        TaskSetRun set = (TaskSetRun) taskSet;
        if (only != null) {
            return only.freeSlots > 0 && !set.excludes(only);
        }
        return set.exclusions == null ? hasFreeSlot() : hasOfferThatIsNotExcluded(set);
    }

    private boolean hasOfferThatIsNotExcluded(TaskSetRun set) {
        int executor = executors.nextWithFreeSlot(0);
        while (executor >= 0 && set.excludes(executors.get(executor))) {
            executor = executors.nextWithFreeSlot(executor + 1);
        }
        return executor >= 0;
    }

    @Override
    public @Nullable Locality launchBest(TaskSet taskSet, int executor, Locality limit) {
        TaskSetRun set = (TaskSetRun) taskSet;
        ExecutorState on = offered(executor);
        if (set.isZombie || set.excludes(on)) {
            return null;
        }
        int task = set.choose(on, limit);
        if (task == TaskSet.NO_TASK) {
            pools.noteChange(set);
            return null;
        }
        start(set, task, on, set.chosenLevel, set.choseCopy);
        return set.chosenLevel;
    }

    @Override
    public Locality launch(TaskSet taskSet, int task, int executor) {
        TaskSetRun set = (TaskSetRun) taskSet;
        ExecutorState on = offered(executor);
        if (task < 0 || task >= set.info().tasks() || !set.canLaunch(task, executor)) {
            throw new IllegalArgumentException(
                    "task " + task + " of stage " + set.batch.stageId() + " is not pending, or is excluded there");
        }
        Locality level = set.localityOn(task, executor);
        start(set, task, on, level, false);
        return level;
    }

    private ExecutorState offered(int executor) {
        if (!isOpen || freeSlots(executor) == 0) {
            throw new IllegalArgumentException("executor " + executor + " has no free slot on offer");
        }
        return only != null ? only : executors.get(executor);
    }

    private void start(TaskSetRun set, int task, ExecutorState on, Locality level, boolean isCopy) {
        TaskAttempt attempt = sets.blankAttempt();
        attempt.id = nextTaskId++;
        attempt.set = set;
        attempt.task = task;
        attempt.on = on;
        attempt.locality = level;
        attempt.speculative = isCopy;
        attempt.launchMillis = now;
        attempt.lostToOtherCopy = false;
        sets.launched(attempt);
        if (lastLaunched == null) {
            firstLaunched = attempt;
        } else {
            lastLaunched.next = attempt;
        }
        lastLaunched = attempt;
        set.lastLaunchRound = serial;
        undecided.add(set);
        if (unschedulable != null) {
            unschedulable.noteLaunch();
        }
    }

    @Override
    public void wakeAt(long time) {
        if (time <= now) {
            throw new IllegalArgumentException("asked at " + now + " ms to be woken at " + time + " ms");
        }
        wakeTime = Math.min(wakeTime, time);
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public ClusterView cluster() {
        return executors;
    }

    @Override
    public boolean offersAll() {
        return only == null;
    }

    @Override
    public boolean hasFreeSlot() {
        return only == null ? executors.freeSlots() > 0 : only.freeSlots > 0;
    }

    @Override
    public int freeSlots(int executor) {
        if (only != null) {
            return executor == only.index ? only.freeSlots : 0;
        }
        return executor >= 0 && executor < executors.executorCount() ? executors.get(executor).freeSlots : 0;
    }
}
