package loiter.cluster.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loiter.cluster.Executor;
import loiter.cluster.World;
import loiter.cluster.lineage.LiveRdd;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import org.jspecify.annotations.Nullable;

/** Keeps persisted partitions by Spark's rules. What writes to a disk returns the bytes, for the caller to wait for. */
public final class BlockManager {
    private final World world;
    private final CacheIndex index = new CacheIndex();
    private final Map<Executor, ExecutorStore> stores = new LinkedHashMap<>();

    /** By host, the executors that have gone but whose disk blocks the shuffle service still serves. */
    private final Map<Integer, List<Executor>> served = new HashMap<>();

    public BlockManager(World world) {
        this.world = world;
    }

    public CacheIndex index() {
        return index;
    }

    public @Nullable Block find(LiveRdd rdd, int partition, Executor executor) {
        ExecutorStore store = stores.get(executor);
        return store == null ? null : store.find(rdd, partition);
    }

    /** The reader's own copy, or else one on its host, or else any, by a number from 0 to 1. Spark ignores racks here. */
    public @Nullable Block nearest(LiveRdd rdd, int partition, Executor reader, double draw) {
        int[] holders = index.holders(rdd, partition);
        Executor nearest = null;
        for (int i = 0, first = (int) (draw * holders.length); i < holders.length && nearest != reader; i++) {
            Executor holder = reader.app().executors().get(holders[(first + i) % holders.length]);
            if (nearest == null || holder.host() == reader.host()) {
                nearest = holder;
            }
        }
        return nearest == null ? null : find(rdd, partition, nearest);
    }

    /** Stores a partition in memory if it fits, or else on disk if its level allows, or else not at all. */
    public long store(LiveRdd rdd, int partition, Executor executor) {
        ExecutorStore store = stores.computeIfAbsent(executor, ExecutorStore::new);
        if (!rdd.isPersisted() || store.find(rdd, partition) != null) {
            return 0;
        }
        Block block = new Block(rdd, partition, executor);
        long written = bringIntoMemory(block, store);
        if (!block.inMemory && block.level.usesDisk()) {
            block.onDisk = true;
            written += block.bytes();
        }
        if (block.exists()) {
            store.add(block);
            index.add(rdd, partition, executor);
        }
        return written;
    }

    /** Notes a read. One that its own executor has read from disk comes back into memory if it can. */
    public long noteRead(Block block, Executor reader) {
        ExecutorStore store = stores.get(block.holder());
        if (store != null && block.inMemory) {
            store.touch(block);
        } else if (store != null && block.onDisk && reader == block.holder()) {
            return bringIntoMemory(block, store);
        }
        return 0;
    }

    private long bringIntoMemory(Block block, ExecutorStore store) {
        List<Block> victims = block.level.usesMemory() ? store.victimsFor(block) : null;
        if (victims == null) {
            return 0;
        }
        long spilled = 0;
        for (Block victim : victims) {
            store.leaveMemory(victim);
            if (!victim.level.usesDisk()) {
                drop(victim, store);
            } else if (!victim.onDisk) {
                victim.onDisk = true;
                spilled += victim.bytes();
            }
            world.listener()
                    .blockEvicted(
                            world.agenda().nowMillis(), victim.holder().info(), victim.rdd.name(), victim.partition);
        }
        store.enterMemory(block);
        return spilled;
    }

    private void drop(Block block, ExecutorStore store) {
        store.remove(block);
        index.remove(block.rdd, block.partition, block.holder());
    }

    public void unpersist(LiveRdd rdd) {
        index.removeAll(rdd, (executor, partition) -> {
            ExecutorStore store = requireNonNull(stores.get(executor));
            store.remove(requireNonNull(store.find(rdd, partition)));
        });
    }

    public boolean wouldLoseBlocks(Executor executor) {
        return index.holdsAny(executor)
                && (!isDiskServed(executor)
                        || requireNonNull(stores.get(executor)).usesMemory());
    }

    private boolean isDiskServed(Executor executor) {
        SparkConf spark = executor.app().spec().spark();
        return spark.get(SparkKeys.SHUFFLE_SERVICE_ENABLED)
                && spark.get(SparkKeys.SHUFFLE_SERVICE_FETCH_RDD_ENABLED)
                && !world.topology().isDead(executor.host());
    }

    /** Returns the blocks that are lost with it. */
    public List<Block> executorGone(Executor executor) {
        boolean diskIsServed = isDiskServed(executor);
        if (diskIsServed) {
            served.computeIfAbsent(executor.host(), host -> new ArrayList<>()).add(executor);
        }
        return lose(executor, diskIsServed);
    }

    public void hostGone(int host) {
        served.getOrDefault(host, List.of()).forEach(executor -> lose(executor, false));
    }

    private List<Block> lose(Executor executor, boolean keepsDisk) {
        ExecutorStore store = keepsDisk ? stores.get(executor) : stores.remove(executor);
        if (store == null) {
            return List.of();
        }
        List<Block> lost = new ArrayList<>();
        for (Block block : store.all()) {
            store.leaveMemory(block);
            if (!keepsDisk || !block.onDisk) {
                drop(block, store);
                lost.add(block);
            }
        }
        return lost;
    }
}
