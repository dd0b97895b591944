package loiter.policy.builtin;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import loiter.conf.Locality;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.policy.PerTaskSet;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.TaskSet;

/** Delay scheduling with no shortcut: every set, every level, every free executor, sweep after sweep. */
final class LiteralDelay implements Policy {
    private final long[] waits;
    private final boolean isLegacy;
    private final PerTaskSet<LocalityTimer> timers = new PerTaskSet<>();

    LiteralDelay(SparkConf spark) {
        waits = new long[] {
            spark.get(SparkKeys.LOCALITY_WAIT_PROCESS),
            spark.get(SparkKeys.LOCALITY_WAIT_NODE),
            0,
            spark.get(SparkKeys.LOCALITY_WAIT_RACK),
            0
        };
        isLegacy = spark.get(SparkKeys.LOCALITY_WAIT_LEGACY_RESET_ON_TASK_LAUNCH);
    }

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        timers.put(set, new LocalityTimer(set, waits, now));
    }

    @Override
    public void executorsChanged(long now, TaskSet set) {
        timers.get(set).recomputeLevels(true);
    }

    @Override
    public void schedule(Round round) {
        List<Integer> offers = new ArrayList<>();
        for (int executor = round.nextOffer(Round.NONE); executor != Round.NONE; executor = round.nextOffer(executor)) {
            offers.add(executor);
        }
        for (TaskSet set = round.nextTaskSet(); set != null; set = round.nextTaskSet()) {
            takeTurn(round, set, timers.get(set), offers);
        }
    }

    private void takeTurn(Round round, TaskSet set, LocalityTimer timer, List<Integer> offers) {
        List<Locality> labels = new ArrayList<>();
        boolean refused = false;
        for (Locality cap : timer.levels()) {
            for (int before = -1; before < labels.size(); ) {
                before = labels.size();
                for (int executor : offers) {
                    if (round.freeSlots(executor) > 0) {
                        Locality allowed = cap == Locality.NO_PREF ? cap : timer.allowedLevel(round.now());
                        Locality level = round.launchBest(set, executor, allowed.isBetterThan(cap) ? allowed : cap);
                        refused |= level == null && cap == Locality.ANY && set.hasEntries();
                        if (level != null) {
                            labels.add(level.sparkLabel());
                        }
                        if (level != null && isLegacy && cap != Locality.NO_PREF) {
                            timer.reset(round.now(), level.sparkLabel());
                        }
                    }
                }
            }
        }
        if (refused) {
            timer.noteRefusal();
        } else if (!isLegacy && !labels.isEmpty() && (round.offersAll() || timer.isClean())) {
            timer.reset(round.now(), Collections.min(labels));
        }
    }
}
