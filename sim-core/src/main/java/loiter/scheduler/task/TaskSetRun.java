package loiter.scheduler.task;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.Consumer;
import loiter.conf.Locality;
import loiter.event.Footprint;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.WaitStep;
import loiter.policy.Machines;
import loiter.policy.PoolView;
import loiter.policy.Round;
import loiter.policy.RunningTask;
import loiter.policy.TaskSet;
import loiter.scheduler.Backend;
import loiter.scheduler.Locations;
import org.jspecify.annotations.Nullable;

/** The state of one task set: which of its tasks wait, run or are done, and which one an executor would get. */
final class TaskSetRun implements TaskSet {
    private static final Locality[] LEVELS = Locality.values();
    private static final int AFTER_PROCESS_LOCAL = Locality.PROCESS_LOCAL.ordinal() + 1;

    final Surroundings around;
    final TaskBatch batch;
    final PoolQueue pool;
    final Ranking.Entry<TaskSetRun> entry;
    final long nameRank;
    final TaskStates states;
    final Attempts attempts;

    /** A zombie launches nothing more, but the attempts that it has go on. */
    boolean isZombie;

    boolean isFinished;
    boolean needsPlacing;

    /** The next set that needs placing. */
    @Nullable
    TaskSetRun nextChanged;

    long lastLaunchRound = -1;

    /** Its attempts that hold a slot. */
    int running;

    /** See {@link Footprint}. */
    Object[] footprint = {};

    /** Its share of the application's counts, as last added to them. */
    int countedPending;

    int countedCopies;

    @Nullable
    Speculation speculation;

    /** Made at the first counted failure. */
    @Nullable
    SetExclusions exclusions;

    private final int handle;
    private final Executors executors;
    private final PendingLists regular;
    private final IntArrayList places = new IntArrayList(0);
    private @Nullable PendingLists speculative;
    private int markedSlow;

    // The executor that last got a task found so many of its regular lists empty. They stay so until a task is added.
    private int dryExecutor = Round.NONE;
    private int dryLevels;

    /** What the last successful {@link #choose} found, besides the task. */
    Locality chosenLevel = Locality.ANY;

    boolean choseCopy;

    TaskSetRun(TaskBatch batch, PendingLists regular, PoolQueue pool, int handle, Surroundings around) {
        this.batch = batch;
        this.regular = regular;
        this.pool = pool;
        this.handle = handle;
        this.executors = around.executors();
        this.around = around;
        states = new TaskStates(batch.info().tasks());
        attempts = new Attempts(batch.output() != null);
        nameRank = PoolQueue.nameRank(batch.stageId());
        entry = new Ranking.Entry<>(this, Integer.toString(batch.info().number()), handle);
    }

    /** To be called once the planner, the listeners and the policy have added theirs. */
    void completeFootprint() {
        Footprint all = batch.info().footprint();
        all.add(batch, batch.info(), entry, attempts, regular, regular.byHost(), regular.byRack());
        states.addTo(all);
        regular.all().addTo(all);
        footprint = all.take();
    }

    /** What all the sets of an application share. */
    record Surroundings(Executors executors, Backend backend, Listener listener, AttemptPrefetcher prefetcher) {}

    // Choosing a task

    /** Takes the task that the executor should get off its list, or returns {@link #NO_TASK}. */
    int choose(ExecutorState executor, Locality limit) {
        choseCopy = false;
        int task = chooseFrom(regular, executor, limit);
        if (task == NO_TASK && markedSlow > 0) {
            choseCopy = true;
            task = chooseFrom(requireNonNull(speculative), executor, limit);
            if (task != NO_TASK) {
                setMarkedSlow(requireNonNull(attempts.historyOf(task)), false);
            }
        }
        return task;
    }

    private int chooseFrom(PendingLists lists, ExecutorState executor, Locality limit) {
        boolean remembers = exclusions == null && !choseCopy;
        int from = remembers ? firstWorthTrying(executor) : 0;
        for (int level = from; level <= limit.ordinal(); level++) {
            PlaceStacks stacks = lists.at(LEVELS[level]);
            int list = stacks.listOf(PendingLists.keyOf(executor, LEVELS[level]));
            int task = list == PlaceStacks.NO_LIST ? NO_TASK : take(stacks, list, executor);
            if (task != NO_TASK) {
                chosenLevel = LEVELS[level];
                if (remembers) {
                    dryExecutor = executor.index;
                    dryLevels = level;
                }
                return task;
            }
        }
        return NO_TASK;
    }

    /** The ordinal of the first level whose list may have an entry for the executor. */
    private int firstWorthTrying(ExecutorState executor) {
        if (executor.index == dryExecutor) {
            return dryLevels;
        }
        return regular.byExecutor() == PlaceStacks.NONE ? AFTER_PROCESS_LOCAL : 0;
    }

    /** False only if {@link #choose} is known to find nothing. */
    boolean mayHaveTaskFor(ExecutorState executor, Locality limit) {
        return executor.index != dryExecutor || dryLevels <= limit.ordinal() || markedSlow > 0 || exclusions != null;
    }

    /** Removes entries until one can run. */
    private int take(TaskStacks stacks, int list, ExecutorState executor) {
        if (exclusions != null || choseCopy) {
            return takeUnlessBarred(stacks, list, executor);
        }
        int task = stacks.peekPending(list, states);
        if (task != NO_TASK) {
            stacks.pop(list);
        }
        return task;
    }

    /** Entries that are barred from this executor are kept, if the list serves others that they may not be barred from. */
    private int takeUnlessBarred(TaskStacks stacks, int list, ExecutorState executor) {
        boolean servesOneHost =
                speculative != null && (stacks == speculative.byHost() || stacks == speculative.byExecutor());
        IntArrayList kept = null;
        int task;
        while ((task = stacks.peek(list)) != NO_TASK) {
            stacks.pop(list);
            boolean hasRunOnHost =
                    choseCopy && requireNonNull(attempts.historyOf(task)).hosts.contains(executor.host);
            if (hasRunOnHost ? !servesOneHost : exclusions != null && exclusions.excludesTask(task, executor)) {
                kept = kept == null ? new IntArrayList() : kept;
                kept.push(task);
            } else if (!hasRunOnHost && (states.isPending(task) || (choseCopy && hasLoneCopy(task)))) {
                break;
            }
        }
        while (kept != null && !kept.isEmpty()) {
            stacks.push(list, kept.popInt());
        }
        return task;
    }

    boolean hasLoneCopy(int task) {
        return !states.hasSucceeded(task) && states.copies(task) == 1;
    }

    boolean excludes(ExecutorState executor) {
        return exclusions != null && exclusions.excludesSet(executor);
    }

    /** The pending task that an offer with no limit would meet first, or {@link #NO_TASK}. */
    int topPending() {
        return regular.all().findPending(PlaceStacks.ANYWHERE, states);
    }

    boolean reachesEverywhere(Locality limit) {
        return regular.reachesEverywhere(limit)
                || (markedSlow > 0 && requireNonNull(speculative).reachesEverywhere(limit));
    }

    int placesInReach(Locality limit) {
        return regular.placesInReach(limit);
    }

    void addExecutorsInReach(Locality limit, IntList found) {
        regular.addExecutorsInReach(limit, executors, found);
        if (markedSlow > 0) {
            requireNonNull(speculative).addExecutorsInReach(limit, executors, found);
        }
    }

    PlaceStacks hostLists() {
        return regular.byHost();
    }

    // Adding tasks

    void addPending(int task) {
        if (!isZombie) {
            regular.push(task, placesOf(task), executors);
            dryExecutor = Round.NONE;
        }
    }

    /** Makes a copy of the attempt's task available, unless one is already. Returns whether it did. */
    boolean markSlow(TaskAttempt attempt) {
        TaskHistory history = attempts.startHistory(attempt);
        if (history.isMarkedSlow) {
            return false;
        }
        speculative = speculative == null ? PendingLists.empty() : speculative;
        speculative.push(attempt.task, placesOf(attempt.task), executors);
        setMarkedSlow(history, true);
        around.listener.taskMarkedSlow(around.backend.nowMillis(), batch.info(), attempt.partition());
        return true;
    }

    private void setMarkedSlow(TaskHistory history, boolean isMarked) {
        if (history.isMarkedSlow != isMarked) {
            history.isMarkedSlow = isMarked;
            markedSlow += isMarked ? 1 : -1;
        }
    }

    /** Spark leaves a task marked when it succeeds, so this can count more copies than will ever start. */
    int markedSlowCount() {
        return markedSlow;
    }

    IntList placesOf(int task) {
        places.clear();
        batch.preferred().addTo(batch.partitionOf(task), places);
        return places;
    }

    String describe(int task) {
        return "partition " + batch.partitionOf(task) + " of stage " + batch.stageId();
    }

    // What a policy sees

    @Override
    public StageAttempt info() {
        return batch.info();
    }

    @Override
    public PoolView pool() {
        return pool;
    }

    @Override
    public int handle() {
        return handle;
    }

    @Override
    public int pendingCount() {
        return isZombie ? 0 : states.pendingCount();
    }

    @Override
    public int runningCount() {
        return running;
    }

    @Override
    public int succeededCount() {
        return states.succeededCount();
    }

    @Override
    public int nextPending(int from) {
        return pendingCount() == 0 ? -1 : states.nextPending(from);
    }

    @Override
    public int bestTask(int executor, Locality limit) {
        ExecutorState on = executors.get(executor);
        choseCopy = false;
        int task = pendingCount() == 0 || excludes(on) ? NO_TASK : chooseFrom(regular, on, limit);
        if (task != NO_TASK) {
            PlaceStacks stacks = regular.at(chosenLevel);
            stacks.push(stacks.listOf(PendingLists.keyOf(on, chosenLevel)), task);
        }
        return task;
    }

    @Override
    public boolean canLaunch(int task, int executor) {
        ExecutorState on = executors.get(executor);
        return !isZombie
                && states.isPending(task)
                && (exclusions == null || !(exclusions.excludesSet(on) || exclusions.excludesTask(task, on)));
    }

    @Override
    public Locality localityOn(int task, int executor) {
        ExecutorState on = executors.get(executor);
        IntList preferred = placesOf(task);
        Locality best = preferred.isEmpty() ? Locality.NO_PREF : Locality.ANY;
        for (int i = 0; i < preferred.size(); i++) {
            int host = executors.hostOfPlace(preferred.getInt(i));
            if (preferred.getInt(i) == Locations.placeOfExecutor(executor)) {
                return Locality.PROCESS_LOCAL;
            } else if (host == on.host) {
                best = Locality.NODE_LOCAL;
            } else if (best == Locality.ANY
                    && on.rack != Machines.NO_RACK
                    && executors.machines().rackOf(host) == on.rack) {
                best = Locality.RACK_LOCAL;
            }
        }
        return best;
    }

    @Override
    public int[] preferredHosts(int task) {
        int[] hosts = placesOf(task).toIntArray();
        for (int i = 0; i < hosts.length; i++) {
            hosts[i] = executors.hostOfPlace(hosts[i]);
        }
        return hosts;
    }

    @Override
    public long inputBytes(int task) {
        return batch.rdd().pipelineBytes(batch.partitionOf(task));
    }

    @Override
    public void forEachRunning(Consumer<RunningTask> action) {
        for (TaskAttempt attempt = attempts.oldest(); attempt != null; attempt = attempt.later) {
            action.accept(attempt);
        }
    }

    @Override
    public boolean canUse(Locality level) {
        return regular.canUse(level, executors);
    }

    @Override
    public boolean hasWorkAt(Locality level) {
        return regular.hasWork(level, states);
    }

    @Override
    public boolean hasEntries() {
        return !isZombie
                && (states.pendingCount() > 0 || !regular.isEmpty() || (speculative != null && !speculative.isEmpty()));
    }

    @Override
    public void report(WaitStep step, Locality level) {
        around.listener.waitChanged(around.backend.nowMillis(), batch.info(), step, level);
    }
}
