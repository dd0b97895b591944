package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import java.util.List;
import loiter.conf.Locality;
import loiter.conf.Pool;
import loiter.conf.SparkConf;
import loiter.engine.Draws;
import loiter.event.Listener;
import loiter.event.TaskOutcome;
import loiter.policy.PolicyException;
import loiter.policy.TaskSet;
import loiter.scheduler.Attempt;
import loiter.scheduler.Backend;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** Takes task sets from the planner and news from the cluster, and decides when executors are offered. */
public final class TaskScheduler {
    /** The cause of a round that no new task set has asked for. */
    private static final long TIMER = -1;

    private static final long RETRY = -2;

    /** A policy that is woken this often in a row, with no task running, is taken never to launch. */
    private static final int MOST_IDLE_WAKES = 100_000;

    /** About 50 years. A later alarm could not be told from never. */
    private static final long LAST_WAKE_MILLIS = 1_600_000_000_000L;

    private final Backend backend;
    private final NamedPolicy policy;
    private final Executors executors;
    private final Pools pools;
    private final AppExclusions appExclusions;
    private final TaskSets sets;
    private final UnschedulableSets unschedulable;
    private final OfferRound round;
    private final HostPreferences hostPreferences;
    private final boolean offersAllOnJoin;
    private final boolean countsWorkerLoss;

    private boolean wantsRevive;
    private long reviveCause;
    private int idleWakes;
    private long wakeTime = Long.MAX_VALUE;
    private Backend.@Nullable Killable wakeAlarm;

    /**
     * How an application schedules.
     *
     * @param pools what the allocation file declares, or null if there is none
     * @param offerDraws shuffles the offers; if null they come in order of joining
     */
    public record Setup(
            SparkConf spark,
            @Nullable List<Pool> pools,
            NamedPolicy policy,
            @Nullable Draws offerDraws) {}

    public TaskScheduler(Setup setup, Backend backend, Listener listener, Mailbox mailbox) {
        SparkConf spark = setup.spark();
        this.backend = backend;
        policy = setup.policy();
        executors = new Executors(backend.machines());
        pools = new Pools(spark, setup.pools());
        appExclusions = new AppExclusions(spark, executors, backend);
        TaskSetRun.Surroundings around =
                new TaskSetRun.Surroundings(executors, backend, listener, new AttemptPrefetcher());
        sets = new TaskSets(spark, around, pools, policy, mailbox, appExclusions);
        unschedulable = new UnschedulableSets(spark, executors, backend, sets::abort);
        OfferOrder order = new OfferOrder(setup.offerDraws());
        round = new OfferRound(around, order, pools, sets, policy, sets.excludesOnFailure() ? unschedulable : null);
        hostPreferences = new HostPreferences(executors);
        offersAllOnJoin = !spark.version().isAtLeast(3, 0);
        countsWorkerLoss = !spark.version().isAtLeast(3, 1);
    }

    // From the planner

    public void submit(TaskBatch batch) {
        round.undecided().add(sets.add(batch));
        askForRound(batch.stageId());
    }

    /** Tells all the stage's attempts to die, and lets it launch no more. */
    public void killStage(int stage) {
        for (TaskSetRun set : sets.ofStage(stage)) {
            for (TaskAttempt attempt = set.attempts.oldest(); attempt != null; attempt = attempt.later) {
                attempt.running.kill();
            }
            sets.makeZombie(set);
        }
    }

    /** An earlier attempt of the stage has finished this partition, so the current one need not start it. */
    public void partitionCompleted(int stage, int partition) {
        for (TaskSetRun set : sets.ofStage(stage)) {
            int task = set.batch.taskOf(partition);
            if (!set.isZombie && task >= 0) {
                sets.markSucceeded(set, task);
                round.undecided().add(set);
            }
        }
    }

    public int hostOf(int executor) {
        return executors.hostOf(executor);
    }

    public boolean wasDecommissioned(int executor) {
        return executors.get(executor).decommissionedAt >= 0;
    }

    // From the cluster

    public void executorJoined(Scheduler.NewExecutor joined) {
        ExecutorState executor = executors.add(joined);
        appExclusions.apply(executor);
        for (TaskSetRun set = pools.sort(); set != null; set = pools.after(set)) {
            policy.executorsChanged(backend.nowMillis(), set);
        }
        round.undecided().forget();
        offer(offersAllOnJoin ? null : executor, joined.index());
    }

    public void withhold(int executor) {
        executors.withhold(executors.get(executor));
    }

    public void decommission(int index) {
        ExecutorState executor = executors.get(index);
        if (executor.isAlive) {
            executor.decommissionedAt = backend.nowMillis();
            executors.retire(executor);
            executorLeft();
        }
    }

    public void executorLost(int index, Scheduler.Loss loss) {
        ExecutorState executor = executors.get(index);
        executor.isLost = true;
        executors.retire(executor);
        boolean counts = loss == Scheduler.Loss.CRASHED || (loss == Scheduler.Loss.WORKER_LOST && countsWorkerLoss);
        pools.allSets().forEach(set -> sets.executorLost(set, executor, counts));
        appExclusions.executorLost(executor);
        executorLeft();
    }

    private void executorLeft() {
        for (TaskSetRun set : pools.allSets()) {
            if (!set.isZombie) {
                policy.executorsChanged(backend.nowMillis(), set);
            }
        }
        revive(RETRY);
    }

    public void attemptStopped(Attempt stopped) {
        TaskAttempt attempt = (TaskAttempt) stopped;
        attempt.running = () -> {}; // until it is reported, a kill must not reach whatever has its slot by then
        sets.holdSlot(attempt, false);
        idleWakes = 0;
        offer(attempt.on, RETRY);
    }

    public void attemptReported(Attempt reported, TaskOutcome outcome, @Nullable FetchFailure fetchFailure) {
        TaskAttempt attempt = (TaskAttempt) reported;
        if (outcome == TaskOutcome.SUCCESS) {
            sets.succeeded(attempt);
        } else if (sets.failed(attempt, outcome, outcome == TaskOutcome.FAILED, fetchFailure)) {
            revive(RETRY);
        }
    }

    public void abort(Attempt attempt, String reason) {
        sets.abort(((TaskAttempt) attempt).set, reason);
    }

    // Rounds

    /** Asks for a round in which any set may decide otherwise than in the last. */
    private void revive(long cause) {
        round.undecided().forget();
        askForRound(cause);
    }

    private void askForRound(long cause) {
        wantsRevive = true;
        reviveCause = cause;
    }

    /** Makes one round over all executors if any has been asked for, and returns whether it did. */
    public boolean reviveIfWanted() {
        if (!wantsRevive) {
            return false;
        }
        wantsRevive = false;
        offer(null, reviveCause);
        return true;
    }

    public boolean wantsOffers() {
        return (executors.freeSlots() > 0 || sets.excludesOnFailure()) && pools.sort() != null;
    }

    public void offerAll() {
        offer(null, TIMER);
    }

    private void offer(@Nullable ExecutorState executor, long cause) {
        long now = backend.nowMillis();
        appExclusions.liftExpired(now);
        long wanted = round.run(executor, cause);
        if (wanted < wakeTime && wanted < LAST_WAKE_MILLIS && idleWakes < MOST_IDLE_WAKES) {
            if (wakeAlarm != null) {
                wakeAlarm.kill();
            }
            wakeTime = wanted;
            wakeAlarm = backend.setAlarm(wanted - now, Backend.Alarm.WAKE_POLICY, () -> {
                wakeTime = Long.MAX_VALUE;
                idleWakes = pools.hasRunningTasks() ? 0 : idleWakes + 1;
                revive(TIMER);
            });
        }
    }

    /** See {@link Scheduler#checkSpeculation}. */
    public long checkSpeculation() {
        return sets.slowTasks.mark(backend.nowMillis(), set -> {
            sets.changed(set);
            revive(RETRY);
        });
    }

    // Demand

    public int pendingTasks() {
        return sets.pendingTasks();
    }

    public int freeSlots() {
        return executors.freeSlots();
    }

    public int pendingCopies() {
        return sets.pendingCopies();
    }

    public int unschedulableSets() {
        return unschedulable.count();
    }

    /** See {@link Scheduler#tasksByPreferredHost}. */
    public Int2LongMap tasksByPreferredHost() {
        return hostPreferences.addUp(pools.allSets());
    }

    /** Why nothing is being launched, for a run that has stopped moving. */
    public String whyStalled() {
        if (sets.pendingTasks() == 0) {
            return "it needs a stage that Spark takes to be running, but whose tasks were aborted";
        }
        if (executors.totalSlots() == 0) {
            return executors.executorCount() == 0
                    ? "no executor with room for a task ever joined"
                    : "no executor with room for a task is left";
        }
        if (pools.allSets().stream().noneMatch(this::couldLaunch)) {
            return "no executor may take its tasks";
        }
        throw new PolicyException(
                policy.name(),
                "launches nothing, though " + sets.pendingTasks() + " tasks are pending and " + executors.freeSlots()
                        + " slots are free",
                null);
    }

    private boolean couldLaunch(TaskSetRun set) {
        return executors.all().stream()
                .anyMatch(executor ->
                        executor.freeSlots > 0 && set.bestTask(executor.index, Locality.ANY) != TaskSet.NO_TASK);
    }
}
