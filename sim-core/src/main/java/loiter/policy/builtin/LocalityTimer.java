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
    private Locality reached = Locality.ANY;
    private long wait;
    private long start;

    /** Whether the set has refused no slot since the last reset. */
    private boolean clean = true;

    LocalityTimer(TaskSet set, long[] waits, long now) {
        this.set = set;
        this.waits = waits;
        this.start = now;
        this.levels = usableLevels(set);
        set.info().footprint().add((Object) levels);
        moveTo(0);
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
        while (reached != Locality.ANY) {
            if (!set.hasWorkAt(reached)) {
                start = now;
                advance(WaitStep.EXHAUSTED);
            } else if (now - start >= wait) {
                start += wait;
                advance(WaitStep.EXPIRED);
            } else {
                break;
            }
        }
        return reached;
    }

    private void moveTo(int newPosition) {
        position = newPosition;
        reached = levels[position];
        wait = waits[reached.ordinal()];
    }

    private void advance(WaitStep why) {
        moveTo(position + 1);
        set.report(why, reached);
    }

    void noteRefusal() {
        clean = false;
        if (set.pendingCount() > 0) {
            set.report(WaitStep.REFUSED, reached);
        }
    }

    void reset(long now, Locality label) {
        start = now;
        if (label != reached || !clean) {
            int restart = positionOf(label);
            if ((!clean || restart < position) && set.pendingCount() > 0) {
                set.report(WaitStep.RESET, levels[restart]);
            }
            moveTo(restart);
            clean = true;
        }
    }

    void recomputeLevels(boolean returnsToNewLevels) {
        Locality[] before = levels;
        levels = usableLevels(set);
        if (Arrays.equals(before, levels)) {
            return;
        }
        int next = positionOf(reached);
        if (returnsToNewLevels && next > position) {
            next = 0;
            while (Arrays.asList(before).contains(levels[next])) {
                next++;
            }
        }
        moveTo(next);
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
