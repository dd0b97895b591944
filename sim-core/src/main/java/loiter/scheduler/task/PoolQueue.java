package loiter.scheduler.task;

import java.util.LinkedHashSet;
import java.util.Set;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.policy.PoolView;

/** One pool's task sets. */
final class PoolQueue implements PoolView {
    /** Enough for the nine digits of a stage id in base 11. */
    private static final int NAME_BITS = 32;

    private static final int NAME_DIGITS = 9;

    final Ranking.Entry<PoolQueue> entry;

    /** All that are not finished, in order of submission. */
    final Set<TaskSetRun> sets = new LinkedHashSet<>();

    /** Those that take part in rounds, in the pool's order. */
    final Ranking<TaskSetRun> queue = new Ranking<>();

    private final Pool pool;
    int running;

    PoolQueue(Pool pool, int serial) {
        this.pool = pool;
        this.entry = new Ranking.Entry<>(this, pool.name(), serial);
    }

    @Override
    public Pool settings() {
        return pool;
    }

    void place(TaskSetRun set) {
        if (set.hasEntries()) {
            queue.put(set.entry, rankOf(set));
        } else {
            queue.remove(set.entry);
        }
    }

    long rankOf(TaskSetRun set) {
        return pool.mode() == SchedulingMode.FIFO
                ? (long) set.info().job().id() << Integer.SIZE | set.batch.stageId()
                : (long) set.runningCount() << NAME_BITS | set.nameRank;
    }

    /** Pools below their minimum share come first; within each kind, those with the least of what is their due. */
    @Override
    public long rank() {
        boolean isNeedy = running < pool.minShare();
        long bits = Double.doubleToLongBits((double) running / (isNeedy ? pool.minShare() : pool.weight()));
        long sortable = bits ^ ((bits >> 63) & Long.MAX_VALUE);
        return (sortable >> 1) + (isNeedy ? Long.MIN_VALUE / 2 : Long.MAX_VALUE / 2);
    }

    /** Orders stage ids as text does, 10 before 9, since FAIR breaks ties between sets by their names. */
    static long nameRank(int stage) {
        String digits = Integer.toString(stage);
        long rank = 0;
        for (int i = 0; i < NAME_DIGITS; i++) {
            rank = 11 * rank + (i < digits.length() ? digits.charAt(i) - '0' + 1 : 0);
        }
        return rank;
    }
}
