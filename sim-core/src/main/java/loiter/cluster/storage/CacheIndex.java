package loiter.cluster.storage;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import loiter.cluster.Application;
import loiter.cluster.Executor;
import loiter.cluster.lineage.LiveRdd;
import loiter.scheduler.CachedPartitions;
import loiter.scheduler.Locations;
import org.jspecify.annotations.Nullable;

/** Which executors hold each cached partition. */
public final class CacheIndex {
    private static final int[] NOBODY = {};

    private final Map<LiveRdd, Holders> byRdd = new LinkedHashMap<>();

    /** The executors that hold the partition, by index. The caller must not change the array. */
    public int[] holders(LiveRdd rdd, int partition) {
        Holders holders = byRdd.get(rdd);
        return holders == null ? NOBODY : holders.executors[partition];
    }

    public void add(LiveRdd rdd, int partition, Executor executor) {
        Holders holders = byRdd.computeIfAbsent(rdd, first -> new Holders(executor.app(), rdd.partitions()));
        int[] before = holders.executors[partition];
        if (!IntArrayList.wrap(before).contains(executor.info().index())) {
            int[] after = Arrays.copyOf(before, before.length + 1);
            after[before.length] = executor.info().index();
            holders.set(partition, after);
        }
    }

    public void removeAll(Executor executor) {
        for (Holders holders : byRdd.values()) {
            for (int partition = 0;
                    holders.app == executor.app() && partition < holders.executors.length;
                    partition++) {
                holders.remove(partition, executor.info().index());
            }
        }
    }

    public void removeAll(LiveRdd rdd) {
        byRdd.remove(rdd);
    }

    public CachedPartitions snapshot(LiveRdd rdd) {
        Holders holders = byRdd.get(rdd);
        return holders == null ? CachedPartitions.NONE : holders.snapshot();
    }

    /** One RDD's holders. The array of a partition is replaced, never changed, so that snapshots can share it. */
    private static final class Holders {
        final Application app;
        final int[][] executors;
        private int cached;
        private @Nullable CachedPartitions snapshot;

        Holders(Application app, int partitions) {
            this.app = app;
            executors = new int[partitions][];
            Arrays.fill(executors, NOBODY);
        }

        void set(int partition, int[] holders) {
            cached += Integer.signum(holders.length) - Integer.signum(executors[partition].length);
            executors[partition] = holders;
            snapshot = null;
        }

        void remove(int partition, int executor) {
            for (int holder : executors[partition]) {
                if (holder == executor) {
                    set(
                            partition,
                            Arrays.stream(executors[partition])
                                    .filter(e -> e != executor)
                                    .toArray());
                }
            }
        }

        CachedPartitions snapshot() {
            if (snapshot == null) {
                int[][] frozen = executors.clone();
                Locations locations = (partition, places) -> {
                    for (int executor : frozen[partition]) {
                        places.add(Locations.placeOfExecutor(executor));
                    }
                };
                snapshot = new CachedPartitions(locations, cached == frozen.length);
            }
            return snapshot;
        }
    }
}
