package loiter.scheduler.task;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.JobInfo;
import org.jspecify.annotations.Nullable;

/** The order of an application's task sets. It is frozen during a round: sets that change are moved before the next. */
final class Pools {
    private final boolean isFair;
    private final Map<String, PoolQueue> byName = new HashMap<>();
    private final List<PoolQueue> inOrderOfCreation = new ArrayList<>();
    private final Ranking<PoolQueue> ranking = new Ranking<>();
    private @Nullable TaskSetRun first;
    private @Nullable TaskSetRun firstChanged;
    private @Nullable TaskSetRun lastChanged;

    /** The declared pools are null if there is no allocation file. */
    Pools(SparkConf spark, @Nullable List<Pool> declared) {
        isFair = spark.get(SparkKeys.SCHEDULER_MODE) == SchedulingMode.FAIR;
        if (isFair && declared != null) {
            declared.forEach(this::create);
        }
        if (!byName.containsKey(Pool.DEFAULT_NAME)) {
            boolean sharesFairly = isFair && declared == null && spark.version().isAtLeast(3, 1);
            create(new Pool(Pool.DEFAULT_NAME, sharesFairly ? SchedulingMode.FAIR : SchedulingMode.FIFO, 1, 0));
        }
    }

    PoolQueue poolOf(JobInfo job) {
        String name = isFair && job.pool() != null ? job.pool() : Pool.DEFAULT_NAME;
        PoolQueue pool = byName.get(name);
        return pool != null ? pool : create(new Pool(name, SchedulingMode.FIFO, 1, 0));
    }

    private PoolQueue create(Pool pool) {
        PoolQueue queue = new PoolQueue(pool, inOrderOfCreation.size());
        byName.put(pool.name(), queue);
        inOrderOfCreation.add(queue);
        return queue;
    }

    /** The set may have begun or ceased to take part in rounds. */
    void noteChange(TaskSetRun set) {
        if (set.hasEntries() != set.entry.isRanked()) {
            placeLater(set);
        }
    }

    void noteRunningChange(TaskSetRun set) {
        if (isFair) {
            placeLater(set);
        }
    }

    private void placeLater(TaskSetRun set) {
        if (!set.needsPlacing) {
            set.needsPlacing = true;
            if (lastChanged == null) {
                firstChanged = set;
            } else {
                lastChanged.nextChanged = set;
            }
            lastChanged = set;
        }
    }

    /** Brings the order up to date, and returns the first set that takes part in rounds. */
    @Nullable
    TaskSetRun sort() {
        if (firstChanged != null) {
            placeChanged();
        }
        return first;
    }

    private void placeChanged() {
        while (firstChanged != null) {
            TaskSetRun set = firstChanged;
            firstChanged = set.nextChanged;
            set.nextChanged = null;
            set.needsPlacing = false;
            set.pool.place(set);
            if (firstChanged == null || firstChanged.pool != set.pool) {
                place(set.pool);
            }
        }
        lastChanged = null;
        first = firstOf(ranking.first());
    }

    private void place(PoolQueue pool) {
        if (pool.queue.isEmpty()) {
            ranking.remove(pool.entry);
        } else {
            ranking.put(pool.entry, isFair ? pool.rank() : 0);
        }
    }

    /** The order that a sorting would now give. */
    Comparator<TaskSetRun> order() {
        return Comparator.<TaskSetRun>comparingLong(set -> set.pool.rank())
                .thenComparing(set -> set.pool.entry.name)
                .thenComparingLong(set -> set.pool.rankOf(set))
                .thenComparing(set -> set.entry.name);
    }

    /** The first set as of the last sorting. */
    @Nullable
    TaskSetRun first() {
        return first;
    }

    @Nullable
    TaskSetRun after(TaskSetRun set) {
        TaskSetRun next = set.pool.queue.after(set.entry);
        return next != null ? next : firstOf(ranking.after(set.pool.entry));
    }

    private static @Nullable TaskSetRun firstOf(@Nullable PoolQueue pool) {
        return pool == null ? null : pool.queue.first();
    }

    boolean hasRunningTasks() {
        return inOrderOfCreation.stream().anyMatch(pool -> pool.running > 0);
    }

    /** Every unfinished set, by pool and then in order of submission. */
    List<TaskSetRun> allSets() {
        List<TaskSetRun> sets = new ArrayList<>();
        inOrderOfCreation.forEach(pool -> sets.addAll(pool.sets));
        return sets;
    }
}
