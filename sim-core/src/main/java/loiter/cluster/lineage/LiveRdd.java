package loiter.cluster.lineage;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import loiter.engine.Draws;
import loiter.engine.Time;
import loiter.event.Footprint;
import loiter.scenario.Distribution;
import loiter.scenario.Rdd;
import loiter.scheduler.Locations;
import loiter.scheduler.RddNode;
import org.jspecify.annotations.Nullable;

/** An RDD of a run. It may be one job's own copy of the scenario's RDD, and may hold only a sample of its partitions. */
public final class LiveRdd implements RddNode {
    private final int id;
    private final Rdd spec;
    private final List<LiveRdd> narrowParents;
    private final List<LiveShuffle> shuffles;
    private final @Nullable Replicas source;
    private final Supplier<Locations> stickyExecutors;
    private final int partitions;
    private final boolean isUnion;
    private final int parentCount;

    /** The scenario's number for each partition, if this is a sample. */
    private final int @Nullable [] sample;

    /** In a union, where each parent's partitions begin. */
    private final int[] unionStarts;

    private final Draws computeDraws;
    private final Draws sizeDraws;

    // The last answers, so that the two sides of a diamond do not each work out all that lies behind them.
    private int sizedPartition = -1;
    private long sizedOutput;
    private int measuredPartition = -1;
    private long measuredPipeline;

    private boolean isPersisted;
    private long lastWalk = -1;
    private long lastWideWalk = -1;
    private int firstWalked;

    /** Only behind unions can one walk come to several partitions. */
    private final IntArrayList alsoWalked = new IntArrayList(0);

    /** Where an RDD's partitions come from. */
    record Inputs(
            List<LiveRdd> narrowParents,
            List<LiveShuffle> shuffles,
            @Nullable Replicas source,
            Supplier<Locations> stickyExecutors) {}

    LiveRdd(int id, Rdd spec, Inputs inputs, int @Nullable [] sample, Draws draws) {
        this.id = id;
        this.spec = spec;
        this.isPersisted = spec.cache() != null;
        this.narrowParents = inputs.narrowParents();
        this.shuffles = List.copyOf(inputs.shuffles());
        this.source = inputs.source();
        this.stickyExecutors = inputs.stickyExecutors();
        this.sample = sample;
        isUnion = !spec.union().isEmpty();
        parentCount = narrowParents.size();

        computeDraws = draws.of("compute");
        sizeDraws = draws.of("size");
        unionStarts = new int[isUnion() ? narrowParents.size() : 0];
        int total = 0;
        for (int i = 0; i < unionStarts.length; i++) {
            unionStarts[i] = total;
            total += narrowParents.get(i).partitions;
        }
        partitions = sample != null ? sample.length : isUnion() ? total : spec.partitions();
    }

    public Rdd spec() {
        return spec;
    }

    /** From now on its partitions are not cached. */
    public void unpersist() {
        isPersisted = false;
    }

    /** The dataset that it reads, if any. */
    public @Nullable Replicas source() {
        return source;
    }

    /** The partition's number in the scenario's RDD, which is also its block and its reducer. */
    public int original(int partition) {
        return sample == null ? partition : sample[partition];
    }

    /** The same for this RDD, and this copy of it, under any settings. For keying the draws of its attempts. */
    public long drawKey() {
        return computeDraws.bits(-1);
    }

    int @Nullable [] sample() {
        return sample;
    }

    /** For a {@link loiter.engine.Prefetcher}: reads its own fields. */
    public long touch() {
        return id + lastWalk + Footprint.read(spec) + Footprint.read(computeDraws);
    }

    /** For a {@link loiter.engine.Prefetcher}: reads what the draws for the next partition need. */
    public long touchAfter(int partition) {
        return original(Math.min(partition + 1, partitions - 1)) + drawKey();
    }

    /** The nanoseconds that this RDD's own step takes on a host of normal speed. */
    public double computeTime(int partition) {
        if (spec.compute() instanceof Rdd.Timed timed) {
            return timed.time().draw(computeDraws, original(partition));
        }
        return (double) inputBytes(partition) / ((Rdd.AtRate) spec.compute()).rate() * Time.SECOND;
    }

    /** The bytes that the scenario says a task of a stage that ends here reads from its preferred place. */
    public double stageReads(int partition) {
        return spec.stage().reads().draw(sizeDraws, original(partition));
    }

    /** The bytes that come into this RDD's own step. */
    public long inputBytes(int partition) {
        long bytes = ownReadBytes(partition);
        for (int parent = firstParent(partition); parent <= lastParent(partition); parent++) {
            bytes += narrowParents.get(parent).outputBytes(parentPartition(parent, partition));
        }
        return bytes;
    }

    public long outputBytes(int partition) {
        if (partition != sizedPartition) {
            Distribution size = spec.size();
            sizedOutput = size == null ? inputBytes(partition) : (long) size.draw(sizeDraws, original(partition));
            sizedPartition = partition;
        }
        return sizedOutput;
    }

    @Override
    public long pipelineBytes(int partition) {
        if (partition != measuredPartition) {
            long bytes = ownReadBytes(partition);
            for (int parent = firstParent(partition); parent <= lastParent(partition); parent++) {
                bytes += narrowParents.get(parent).pipelineBytes(parentPartition(parent, partition));
            }
            measuredPipeline = bytes;
            measuredPartition = partition;
        }
        return measuredPipeline;
    }

    private long ownReadBytes(int partition) {
        long bytes = source == null ? 0 : source.bytes(original(partition));
        for (int i = 0; i < shuffles.size(); i++) {
            bytes += shuffles.get(i).reducerBytes(original(partition));
        }
        return bytes;
    }

    /** Whether a walk through the lineage, named by a number of its own, comes to this partition for the first time. */
    public boolean visit(long walk, int partition) {
        if (walk != lastWalk) {
            lastWalk = walk;
            firstWalked = partition;
            return true;
        }
        if (walk != lastWideWalk) {
            lastWideWalk = walk;
            alsoWalked.clear();
        }
        return partition != firstWalked && !alsoWalked.contains(partition) && alsoWalked.add(partition);
    }

    /** The partition depends on the narrow parents from this index to {@link #lastParent}. */
    public int firstParent(int partition) {
        return isUnion() ? unionParent(partition) : 0;
    }

    public int lastParent(int partition) {
        return isUnion() ? unionParent(partition) : parentCount - 1;
    }

    @Override
    public int unionParent(int partition) {
        int found = Arrays.binarySearch(unionStarts, partition);
        int parent = found >= 0 ? found : ~found - 1;
        while (parent + 1 < unionStarts.length && unionStarts[parent + 1] <= partition) {
            parent++; // past parents that have no partitions
        }
        return parent;
    }

    @Override
    public int parentPartition(int parent, int partition) {
        if (isUnion()) {
            return partition - unionStarts[parent];
        }
        return narrowParents.get(parent).sample == null ? original(partition) : partition;
    }

    @Override
    public Locations sourceLocations() {
        Locations all = spec.sticky() ? stickyExecutors.get() : source == null ? Locations.NONE : source.hosts();
        int[] blocks = sample;
        return blocks == null || all == Locations.NONE
                ? all
                : (partition, places) -> all.addTo(blocks[partition], places);
    }

    @Override
    public boolean followsShuffles() {
        return spec.prefer() == Rdd.Prefer.ZIP
                ? !shuffles.isEmpty()
                : spec.prefer() != Rdd.Prefer.NONE && shuffles.size() == 1 && narrowParents.isEmpty();
    }

    @Override
    public long planningMillis() {
        return Time.toMillis(spec.stage().planning());
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String name() {
        return spec.name();
    }

    @Override
    public int partitions() {
        return partitions;
    }

    @Override
    public boolean isPersisted() {
        return isPersisted;
    }

    @Override
    public boolean isUnion() {
        return isUnion;
    }

    @Override
    public List<LiveRdd> narrowParents() {
        return narrowParents;
    }

    @Override
    public List<LiveShuffle> shuffles() {
        return shuffles;
    }
}
