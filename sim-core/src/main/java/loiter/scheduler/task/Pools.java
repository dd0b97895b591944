package loiter.scheduler.task;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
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
    private final ArrayDeque<TaskSetRun> changed = new ArrayDeque<>();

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

    void noteChange(TaskSetRun set) {
        if (!set.needsPlacing) {
            set.needsPlacing = true;
            changed.add(set);
        }
    }

    /** Brings the order up to date, and returns the first set that takes part in rounds. */
    @Nullable
    TaskSetRun sort() {
        for (TaskSetRun set = changed.poll(); set != null; set = changed.poll()) {
            set.needsPlacing = false;
            PoolQueue pool = set.pool;
            pool.place(set);
            if (pool.queue.first() == null) {
                ranking.remove(pool.entry);
            } else {
                ranking.put(pool.entry, isFair ? pool.fairKey() : 0);
            }
        }
        return firstOf(ranking.first());
    }

    @Nullable
    TaskSetRun after(TaskSetRun set) {
        Ranking.Entry<TaskSetRun> next = set.entry.next();
        return next != null ? next.item : firstOf(set.pool.entry.next());
    }

    private static @Nullable TaskSetRun firstOf(Ranking.@Nullable Entry<PoolQueue> pool) {
        return pool == null ? null : requireNonNull(pool.item.queue.first()).item;
    }

    /** Every unfinished set, by pool and then in order of submission. */
    List<TaskSetRun> allSets() {
        List<TaskSetRun> sets = new ArrayList<>();
        inOrderOfCreation.forEach(pool -> sets.addAll(pool.sets));
        return sets;
    }
}
