package loiter.cluster.storage;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import loiter.cluster.Executor;
import loiter.cluster.lineage.LiveRdd;
import loiter.conf.SparkKeys;
import org.jspecify.annotations.Nullable;

/** One executor's blocks, and its storage memory in order of use. */
final class ExecutorStore {
    /** What Spark keeps back from the heap before it takes its fraction. */
    private static final long RESERVED_BYTES = 300L << 20;

    private final Long2ObjectLinkedOpenHashMap<Block> blocks = new Long2ObjectLinkedOpenHashMap<>();

    /** Each RDD has an order of its own, because an eviction passes over all the blocks of one RDD. */
    private final Map<LiveRdd, UseOrder> memory = new LinkedHashMap<>();

    private final long capacity;
    private long used;
    private long uses;

    ExecutorStore(Executor executor) {
        double fraction = executor.app().spec().spark().get(SparkKeys.MEMORY_FRACTION);
        capacity = (long) ((double) Math.max(0, executor.info().memory() - RESERVED_BYTES) * fraction);
    }

    @Nullable
    Block find(LiveRdd rdd, int partition) {
        return blocks.get(Block.key(rdd, partition));
    }

    List<Block> all() {
        return new ArrayList<>(blocks.values());
    }

    boolean usesMemory() {
        return !memory.isEmpty();
    }

    void add(Block block) {
        blocks.put(block.key(), block);
    }

    void remove(Block block) {
        leaveMemory(block);
        block.onDisk = false;
        blocks.remove(block.key());
    }

    void touch(Block block) {
        UseOrder order = requireNonNull(memory.get(block.rdd));
        order.remove(block);
        order.add(block, ++uses);
    }

    void enterMemory(Block block) {
        block.inMemory = true;
        used += block.bytes();
        memory.computeIfAbsent(block.rdd, rdd -> new UseOrder()).add(block, ++uses);
    }

    void leaveMemory(Block block) {
        if (block.inMemory) {
            block.inMemory = false;
            used -= block.bytes();
            UseOrder order = requireNonNull(memory.get(block.rdd));
            order.remove(block);
            if (order.oldest == null) {
                memory.remove(block.rdd);
            }
        }
    }

    /** The blocks that must leave memory for this one to fit, or null if it cannot. An RDD never evicts its own. */
    @Nullable
    List<Block> victimsFor(Block incoming) {
        long shortfall = used + incoming.bytes() - capacity;
        if (shortfall <= 0) {
            return List.of();
        }
        UseOrder own = memory.get(incoming.rdd);
        if (shortfall > used - (own == null ? 0 : own.bytes)) {
            return null;
        }
        PriorityQueue<Block> oldest = new PriorityQueue<>(Comparator.comparingLong(block -> block.lastUse));
        for (UseOrder order : memory.values()) {
            if (order != own) {
                oldest.add(requireNonNull(order.oldest));
            }
        }
        List<Block> victims = new ArrayList<>();
        while (shortfall > 0 && !oldest.isEmpty()) {
            Block block = oldest.remove();
            if (block.users == 0) {
                victims.add(block);
                shortfall -= block.bytes();
            }
            if (block.newer != null) {
                oldest.add(block.newer);
            }
        }
        return shortfall > 0 ? null : victims;
    }

    /** The blocks of one RDD that are in memory, as a list from the least recently used. */
    private static final class UseOrder {
        @Nullable
        Block oldest;

        @Nullable
        Block newest;

        long bytes;

        void add(Block block, long use) {
            block.lastUse = use;
            block.older = newest;
            block.newer = null;
            if (newest == null) {
                oldest = block;
            } else {
                newest.newer = block;
            }
            newest = block;
            bytes += block.bytes();
        }

        void remove(Block block) {
            if (block.older == null) {
                oldest = block.newer;
            } else {
                block.older.newer = block.newer;
            }
            if (block.newer == null) {
                newest = block.older;
            } else {
                block.newer.older = block.older;
            }
            bytes -= block.bytes();
        }
    }
}
