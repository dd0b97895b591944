package loiter.policy.builtin;

import java.util.Arrays;
import loiter.conf.Locality;
import loiter.event.WaitStep;
import loiter.policy.TaskSet;

/** One task set's wait: the levels that it can use, the one that it has reached, and since when it has waited there. */
final class LocalityTimer {
    private final TaskSet set;
    private final long[] waits;
    private Locality[] levels;
    private int position;
    private long start;

    /** Whether the set has refused no slot since the last reset. */
    private boolean clean = true;

    LocalityTimer(TaskSet set, long[] waits, long now) {
        this.set = set;
        this.waits = waits;
        this.start = now;
        this.levels = usableLevels(set);
        reportLevels();
    }

    /** Best first. The last is always ANY. */
    Locality[] levels() {
        return levels;
    }

    boolean isClean() {
        return clean;
    }

    /** Moves on past each level that has no work or whose wait is over. No timer fires: a wait ends at an offer. */
    Locality allowedLevel(long now) {
        while (position < levels.length - 1) {
            Locality level = levels[position];
            if (!set.hasWorkAt(level)) {
                start = now;
                advance(WaitStep.EXHAUSTED);
            } else if (now - start >= waits[level.ordinal()]) {
                start += waits[level.ordinal()];
                advance(WaitStep.EXPIRED);
            } else {
                break;
            }
        }
        return levels[position];
    }

    private void advance(WaitStep why) {
        set.report(why, levels[++position]);
    }

    void noteRefusal() {
        clean = false;
        if (set.pendingCount() > 0) {
            set.report(WaitStep.REFUSED, levels[position]);
        }
    }

    void reset(long now, Locality label) {
        int restart = positionOf(label);
        if ((!clean || restart < position) && set.pendingCount() > 0) {
            set.report(WaitStep.RESET, levels[restart]);
        }
        position = restart;
        start = now;
        clean = true;
    }

    void recomputeLevels(boolean returnsToNewLevels) {
        Locality[] before = levels;
        levels = usableLevels(set);
        if (Arrays.equals(before, levels)) {
            return;
        }
        int wasAt = position;
        position = positionOf(before[wasAt]);
        if (returnsToNewLevels && position > wasAt) {
            position = 0;
            while (Arrays.asList(before).contains(levels[position])) {
                position++;
            }
        }
        reportLevels();
    }

    private int positionOf(Locality level) {
        int found = 0;
        while (levels[found].isBetterThan(level)) {
            found++;
        }
        return found;
    }

    private void reportLevels() {
        for (Locality level : levels) {
            set.report(WaitStep.VALID, level);
        }
    }

    private static Locality[] usableLevels(TaskSet set) {
        Locality[] usable = Locality.values();
        int count = 0;
        for (Locality level : usable) {
            if (set.canUse(level)) {
                usable[count++] = level;
            }
        }
        return Arrays.copyOf(usable, count);
    }
}
