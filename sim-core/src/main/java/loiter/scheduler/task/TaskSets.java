package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.TaskOutcome;
import loiter.policy.Policy;
import loiter.scheduler.Backend;
import loiter.scheduler.FetchFailure;
import org.jspecify.annotations.Nullable;

/** An application's task sets from submission to their end, and what the outcomes of their attempts do to them. */
final class TaskSets {
    final SlowTasks slowTasks = new SlowTasks();

    private final TaskSetRun.Surroundings around;
    private final Executors executors;
    private final Backend backend;
    private final Pools pools;
    private final Policy policy;
    private final Mailbox mailbox;
    private final AppExclusions appExclusions;
    private final PendingListsBuilder listsBuilder;
    private final int maxFailures;
    private final boolean hasShuffleService;
    private final boolean successForgivesFailures;
    private final Speculation.@Nullable Rules speculationRules;
    private final SetExclusions.@Nullable Limits exclusionLimits;

    private final Int2ObjectOpenHashMap<List<TaskSetRun>> byStage = new Int2ObjectOpenHashMap<>();
    private final Set<TaskSetRun> withExclusions = new LinkedHashSet<>();

    private final IntArrayList freeHandles = new IntArrayList();
    private @Nullable TaskAttempt spare;
    private int handles;
    private int pendingTasks;
    private int pendingCopies;

    TaskSets(
            SparkConf spark,
            TaskSetRun.Surroundings around,
            Pools pools,
            Policy policy,
            Mailbox mailbox,
            AppExclusions appExclusions) {
        this.around = around;
        this.executors = around.executors();
        this.backend = around.backend();
        this.pools = pools;
        this.policy = policy;
        this.mailbox = mailbox;
        this.appExclusions = appExclusions;
        listsBuilder = new PendingListsBuilder(executors);
        maxFailures = spark.get(SparkKeys.TASK_MAX_FAILURES);
        hasShuffleService = spark.get(SparkKeys.SHUFFLE_SERVICE_ENABLED);
        successForgivesFailures = spark.version().isAtLeast(3, 1);
        speculationRules = spark.get(SparkKeys.SPECULATION) ? Speculation.Rules.of(spark) : null;
        SetExclusions.Limits limits = SetExclusions.Limits.of(spark);
        exclusionLimits = limits.enforced() || appExclusions.isEnabled() ? limits : null;
    }

    int pendingTasks() {
        return pendingTasks;
    }

    int pendingCopies() {
        return pendingCopies;
    }

    boolean excludesOnFailure() {
        return exclusionLimits != null;
    }

    /** The unfinished sets in which a failure has counted against an executor. */
    Set<TaskSetRun> withExclusions() {
        return withExclusions;
    }

    List<TaskSetRun> ofStage(int stage) {
        return List.copyOf(byStage.getOrDefault(stage, List.of()));
    }

    TaskSetRun add(TaskBatch batch) {
        ofStage(batch.stageId()).forEach(this::makeZombie);
        int handle = freeHandles.isEmpty() ? handles++ : freeHandles.popInt();
        PoolQueue pool = pools.poolOf(batch.info().job());
        TaskSetRun set = new TaskSetRun(batch, listsBuilder.build(batch), pool, handle, around);
        if (speculationRules != null) {
            set.speculation = new Speculation(speculationRules, batch.info().tasks());
        }
        pool.sets.add(set);
        byStage.computeIfAbsent(batch.stageId(), stage -> new ArrayList<>(1)).add(set);
        policy.taskSetAdded(now(), set);
        set.completeFootprint();
        changed(set);
        return set;
    }

    /** A record for a launch to fill in. */
    TaskAttempt blankAttempt() {
        TaskAttempt attempt = spare == null ? new TaskAttempt() : spare;
        spare = attempt.next;
        attempt.next = null;
        return attempt;
    }

    private void recycle(TaskAttempt attempt) {
        attempt.next = spare;
        spare = attempt;
    }

    void launched(TaskAttempt attempt) {
        TaskSetRun set = attempt.set;
        if (set.speculation != null && set.attempts.oldest() == null) {
            slowTasks.watch(set);
        }
        set.attempts.add(attempt);
        set.states.addCopy(attempt.task);
        holdSlot(attempt, true);
        changed(set);
    }

    void holdSlot(TaskAttempt attempt, boolean holds) {
        if (attempt.holdsSlot != holds) {
            int change = holds ? 1 : -1;
            attempt.holdsSlot = holds;
            attempt.set.running += change;
            attempt.set.pool.running += change;
            executors.addBusySlots(attempt.on, change);
            pools.noteRunningChange(attempt.set);
        }
    }

    void succeeded(TaskAttempt attempt) {
        TaskSetRun set = attempt.set;
        close(attempt, TaskOutcome.SUCCESS);
        if (set.speculation != null) {
            set.speculation.record(now() - attempt.launchMillis);
        }
        TaskHistory history = set.attempts.historyOf(attempt.task);
        if (history != null) {
            for (TaskAttempt other : history.unreported) {
                other.lostToOtherCopy = true;
                other.running.kill();
            }
        }
        markSucceeded(set, attempt.task);
        int partition = attempt.partition();
        int executor = attempt.on.index;
        recycle(attempt);
        if (mailbox.isEmpty()) { // the letter would be the next thing to happen
            set.batch.planner().taskSucceeded(partition, executor);
        } else {
            mailbox.post(() -> set.batch.planner().taskSucceeded(partition, executor));
        }
    }

    /** Counts a task as done, whichever set's attempt did it. */
    void markSucceeded(TaskSetRun set, int task) {
        TaskHistory history = set.attempts.historyOf(task);
        if (history != null && successForgivesFailures && !set.states.hasSucceeded(task)) {
            history.failures = 0;
        }
        set.states.setSucceeded(task, true);
        if (set.isZombie || set.states.haveAllSucceeded()) {
            makeZombie(set);
        } else if (set.pendingCount() != set.countedPending) {
            changed(set);
        }
    }

    /** Returns whether the task now waits for another attempt. */
    boolean failed(TaskAttempt attempt, TaskOutcome outcome, boolean counts, @Nullable FetchFailure fetchFailure) {
        TaskSetRun set = attempt.set;
        int task = attempt.task;
        TaskHistory history = set.attempts.startHistory(attempt);
        close(attempt, outcome);
        set.states.removeCopy(task);
        if (fetchFailure != null) {
            fetchFailed(set, task, fetchFailure);
        } else if (counts && !set.isZombie) {
            if (exclusionLimits != null) {
                set.exclusions = set.exclusions == null ? new SetExclusions(exclusionLimits) : set.exclusions;
                set.exclusions.noteFailure(task, attempt.on, now());
                withExclusions.add(set);
            }
            if (++history.failures >= maxFailures) {
                abort(set, set.describe(task) + " reached spark.task.maxFailures (" + maxFailures + ")");
            }
        }
        if (!set.states.hasSucceeded(task)) {
            set.addPending(task);
        }
        changed(set);
        recycle(attempt);
        return !set.isZombie && !set.states.hasSucceeded(task);
    }

    private void fetchFailed(TaskSetRun set, int task, FetchFailure failure) {
        set.states.setSucceeded(task, true); // as far as this set goes: the stage's next attempt will redo it
        set.isZombie = true;
        if (failure.blamesExecutor()) {
            appExclusions.fetchFailed(executors.get(failure.executor()), now());
        }
        mailbox.post(() -> set.batch.planner().fetchFailed(failure));
    }

    void executorLost(TaskSetRun set, ExecutorState executor, boolean counts) {
        if (!set.isZombie && (!hasShuffleService || executor.decommissionedAt >= 0)) {
            set.attempts.mapTasksEndedOn(executor).forEach((int task) -> redo(set, task, executor));
        }
        for (TaskAttempt attempt : set.attempts.unreportedOn(executor)) {
            failed(attempt, TaskOutcome.EXECUTOR_LOST, counts, null);
        }
    }

    private void redo(TaskSetRun set, int task, ExecutorState lost) {
        boolean hasMoved = lost.decommissionedAt >= 0
                && set.batch.planner().hasOutputElsewhere(set.batch.partitionOf(task), lost.index);
        if (set.states.hasSucceeded(task) && !hasMoved) {
            set.attempts.startHistory(task, lost);
            set.states.setSucceeded(task, false);
            set.states.removeCopy(task);
            set.addPending(task);
            changed(set);
            mailbox.post(() -> set.batch.planner().taskResubmitted(set.batch.partitionOf(task)));
        }
    }

    void abort(TaskSetRun set, String reason) {
        mailbox.post(() -> set.batch.planner().taskSetAborted(reason));
        makeZombie(set);
    }

    void makeZombie(TaskSetRun set) {
        set.isZombie = true;
        changed(set);
    }

    private void close(TaskAttempt attempt, TaskOutcome outcome) {
        holdSlot(attempt, false);
        attempt.set.attempts.remove(attempt);
        policy.attemptEnded(now(), attempt.set, attempt, outcome);
    }

    /** Follows every change to a set: brings the counts and the order up to date, and ends it if it is over. */
    void changed(TaskSetRun set) {
        int copies = set.isZombie ? 0 : set.markedSlowCount();
        pendingCopies += copies - set.countedCopies;
        pendingTasks += set.pendingCount() - set.countedPending;
        set.countedCopies = copies;
        set.countedPending = set.pendingCount();
        pools.noteChange(set);
        if (set.isZombie && set.attempts.oldest() == null && !set.isFinished) {
            finish(set);
        }
    }

    private void finish(TaskSetRun set) {
        set.isFinished = true;
        set.pool.sets.remove(set);
        List<TaskSetRun> ofStage = byStage.get(set.batch.stageId());
        ofStage.remove(set);
        if (ofStage.isEmpty()) {
            byStage.remove(set.batch.stageId());
        }
        withExclusions.remove(set);
        if (set.exclusions != null && set.states.haveAllSucceeded()) {
            appExclusions.setSucceeded(set.exclusions, now());
        }
        policy.taskSetRemoved(now(), set);
        freeHandles.push(set.handle());
    }

    private long now() {
        return backend.nowMillis();
    }
}
