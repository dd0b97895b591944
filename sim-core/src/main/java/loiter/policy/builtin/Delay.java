package loiter.policy.builtin;

import loiter.conf.Locality;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.policy.PerTaskSet;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.TaskSet;
import org.jspecify.annotations.Nullable;

/** Spark's delay scheduling: each set in turn takes what it can, level by level, within the level that its timer allows. */
public final class Delay implements Policy {
    private final long[] waits = new long[Locality.values().length];
    private final boolean resetsOnEveryLaunch;
    private final boolean returnsToNewLevels;
    private final PerTaskSet<LocalityTimer> timers = new PerTaskSet<>();

    // What has happened in the current set's turn.
    private @Nullable Locality bestLaunched;
    private @Nullable Locality exhausted;
    private boolean refused;

    public Delay(SparkConf spark) {
        waits[Locality.PROCESS_LOCAL.ordinal()] = spark.get(SparkKeys.LOCALITY_WAIT_PROCESS);
        waits[Locality.NODE_LOCAL.ordinal()] = spark.get(SparkKeys.LOCALITY_WAIT_NODE);
        waits[Locality.RACK_LOCAL.ordinal()] = spark.get(SparkKeys.LOCALITY_WAIT_RACK);
        resetsOnEveryLaunch = spark.get(SparkKeys.LOCALITY_WAIT_LEGACY_RESET_ON_TASK_LAUNCH);
        returnsToNewLevels = spark.version().isAtLeast(3, 1);
    }

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        timers.put(set, new LocalityTimer(set, waits, now));
    }

    @Override
    public void taskSetRemoved(long now, TaskSet set) {
        timers.remove(set);
    }

    @Override
    public void executorsChanged(long now, TaskSet set) {
        timers.get(set).recomputeLevels(returnsToNewLevels);
    }

    @Override
    public void schedule(Round round) {
        TaskSet set;
        while (round.hasFreeSlot() && (set = round.nextUndecidedTaskSet()) != null) {
            takeTurn(round, set);
        }
    }

    void takeTurn(Round round, TaskSet set) {
        LocalityTimer timer = timers.get(set);
        bestLaunched = null;
        exhausted = null;
        refused = false;
        for (Locality cap : timer.levels()) {
            if (!round.hasOfferFor(set)) {
                break;
            }
            pass(round, set, timer, cap);
        }
        if (refused) {
            timer.noteRefusal();
        } else if (bestLaunched != null && !resetsOnEveryLaunch && (round.offersAll() || timer.isClean())) {
            timer.reset(round.now(), bestLaunched);
        }
    }

    /** Deals one task to each offer, again and again, until a whole sweep launches nothing. */
    private void pass(Round round, TaskSet set, LocalityTimer timer, Locality cap) {
        int executor = Round.NONE;
        boolean launchedInSweep = false;
        do {
            Locality limit = cap == Locality.NO_PREF ? cap : better(cap, timer.allowedLevel(round.now()));
            // Launches only use up tasks and slots, so a limit that has once given nothing need not be tried again.
            boolean isFutile = exhausted != null && !exhausted.isBetterThan(limit);
            executor = isFutile ? Round.NONE : round.nextOffer(executor, set, limit);
            if (executor != Round.NONE) {
                launchedInSweep |= offer(round, set, executor, cap, limit);
            } else if (launchedInSweep) {
                launchedInSweep = false;
            } else {
                exhausted = isFutile ? exhausted : limit;
                refused |= cap == Locality.ANY && set.hasEntries();
                return;
            }
        } while (round.hasOfferFor(set));
    }

    private boolean offer(Round round, TaskSet set, int executor, Locality cap, Locality limit) {
        Locality level = round.launchBest(set, executor, limit);
        if (level == null) {
            refused |= cap == Locality.ANY && set.hasEntries();
            return false;
        }
        Locality label = level.sparkLabel();
        bestLaunched = bestLaunched == null ? label : better(bestLaunched, label);
        if (resetsOnEveryLaunch && cap != Locality.NO_PREF) {
            timers.get(set).reset(round.now(), label);
        }
        return true;
    }

    private static Locality better(Locality one, Locality other) {
        return one.isBetterThan(other) ? one : other;
    }
}
