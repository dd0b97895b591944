package loiter.cluster.storage;

import static java.util.Objects.requireNonNull;

import loiter.cluster.Executor;
import loiter.cluster.lineage.LiveRdd;
import loiter.conf.StorageLevel;
import org.jspecify.annotations.Nullable;

/** One executor's copy of a persisted partition: in its memory, on its disk, or both. */
public final class Block {
    final LiveRdd rdd;
    final int partition;
    final StorageLevel level;
    private final Executor holder;
    private final long bytes;
    boolean inMemory;
    boolean onDisk;
    int users;

    // While it is in memory: when it was last used, and its neighbours in that order among the blocks of its RDD.
    long lastUse;

    @Nullable
    Block older;

    @Nullable
    Block newer;

    Block(LiveRdd rdd, int partition, Executor holder) {
        this.rdd = rdd;
        this.partition = partition;
        this.holder = holder;
        level = requireNonNull(rdd.spec().cache());
        bytes = rdd.outputBytes(partition);
    }

    static long key(LiveRdd rdd, int partition) {
        return (long) rdd.id() << Integer.SIZE | partition;
    }

    long key() {
        return key(rdd, partition);
    }

    public Executor holder() {
        return holder;
    }

    public long bytes() {
        return bytes;
    }

    public boolean isInMemory() {
        return inMemory;
    }

    /** False once it has been dropped or lost. */
    public boolean exists() {
        return inMemory || onDisk;
    }

    /** A block is not evicted while a task uses it. */
    public void pin() {
        users++;
    }

    public void unpin() {
        users--;
    }
}
