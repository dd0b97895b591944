package loiter.cluster.storage;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import loiter.cluster.Executor;
import loiter.cluster.lineage.LiveRdd;
import loiter.conf.SparkKeys;
import org.jspecify.annotations.Nullable;

/** One executor's blocks, and its storage memory in order of use. */
final class ExecutorStore {
    /** What Spark keeps back from the heap before it takes its fraction. */
    private static final long RESERVED_BYTES = 300L << 20;

    private final Long2ObjectLinkedOpenHashMap<Block> blocks = new Long2ObjectLinkedOpenHashMap<>();

    /** The least recently used comes first. */
    private final Long2ObjectLinkedOpenHashMap<Block> memory = new Long2ObjectLinkedOpenHashMap<>();

    private final Int2LongOpenHashMap memoryOfRdd = new Int2LongOpenHashMap();
    private final long capacity;
    private long used;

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
        memory.getAndMoveToLast(block.key());
    }

    void enterMemory(Block block) {
        block.inMemory = true;
        memory.put(block.key(), block);
        count(block, block.bytes());
    }

    void leaveMemory(Block block) {
        if (block.inMemory) {
            block.inMemory = false;
            memory.remove(block.key());
            count(block, -block.bytes());
        }
    }

    private void count(Block block, long bytes) {
        used += bytes;
        memoryOfRdd.addTo(block.rdd.id(), bytes);
    }

    /** The blocks that must leave memory for this one to fit, or null if it cannot. An RDD never evicts its own. */
    @Nullable
    List<Block> victimsFor(Block incoming) {
        long shortfall = used + incoming.bytes() - capacity;
        if (shortfall <= 0) {
            return List.of();
        }
        if (shortfall > used - memoryOfRdd.get(incoming.rdd.id())) {
            return null;
        }
        List<Block> victims = new ArrayList<>();
        for (Block block : memory.values()) {
            if (block.rdd != incoming.rdd && block.users == 0) {
                victims.add(block);
                shortfall -= block.bytes();
                if (shortfall <= 0) {
                    return victims;
                }
            }
        }
        return null;
    }
}
