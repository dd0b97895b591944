package loiter.cluster.storage;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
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
    private final Object2IntOpenHashMap<Executor> copiesHeld = new Object2IntOpenHashMap<>();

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
            copiesHeld.addTo(executor, 1);
        }
    }

    public boolean holdsAny(Executor executor) {
        return copiesHeld.getInt(executor) > 0;
    }

    void remove(LiveRdd rdd, int partition, Executor executor) {
        remove(requireNonNull(byRdd.get(rdd)), partition, executor);
    }

    public void removeAll(Executor executor) {
        forEachOn(executor, (rdd, partition) -> remove(rdd, partition, executor));
    }

    /** Goes through each RDD's partitions in rising order. The action may remove them. */
    public void forEachOn(Executor executor, ObjIntConsumer<LiveRdd> action) {
        byRdd.forEach((rdd, holders) -> {
            if (holders.app == executor.app() && holdsAny(executor)) {
                for (int partition : holders.partitionsOn(executor.info().index())) {
                    action.accept(rdd, partition);
                }
            }
        });
    }

    private void remove(Holders holders, int partition, Executor executor) {
        int[] before = holders.executors[partition];
        for (int holder : before) {
            if (holder == executor.info().index()) {
                holders.set(
                        partition,
                        Arrays.stream(before).filter(other -> other != holder).toArray());
                copiesHeld.addTo(executor, -1);
            }
        }
    }

    /** Tells of each copy that it removes, by executor and partition. */
    public void removeAll(LiveRdd rdd, ObjIntConsumer<Executor> removed) {
        Holders holders = byRdd.remove(rdd);
        for (int partition = 0; holders != null && partition < holders.executors.length; partition++) {
            for (int index : holders.executors[partition]) {
                Executor executor = holders.app.executors().get(index);
                copiesHeld.addTo(executor, -1);
                removed.accept(executor, partition);
            }
        }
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

        /** Made when an executor first leaves, so that a run in which none does will not pay for it. */
        private @Nullable Int2ObjectOpenHashMap<IntSet> byExecutor;

        Holders(Application app, int partitions) {
            this.app = app;
            executors = new int[partitions][];
            Arrays.fill(executors, NOBODY);
        }

        void set(int partition, int[] holders) {
            cached += Integer.signum(holders.length) - Integer.signum(executors[partition].length);
            if (byExecutor != null) {
                for (int executor : executors[partition]) {
                    heldBy(executor, byExecutor).remove(partition);
                }
                for (int executor : holders) {
                    heldBy(executor, byExecutor).add(partition);
                }
            }
            executors[partition] = holders;
            snapshot = null;
        }

        int[] partitionsOn(int executor) {
            if (byExecutor == null) {
                byExecutor = new Int2ObjectOpenHashMap<>();
                for (int partition = 0; partition < executors.length; partition++) {
                    for (int holder : executors[partition]) {
                        heldBy(holder, byExecutor).add(partition);
                    }
                }
            }
            return heldBy(executor, byExecutor).intStream().sorted().toArray();
        }

        private static IntSet heldBy(int executor, Int2ObjectOpenHashMap<IntSet> byExecutor) {
            return byExecutor.computeIfAbsent(executor, first -> new IntOpenHashSet());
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
