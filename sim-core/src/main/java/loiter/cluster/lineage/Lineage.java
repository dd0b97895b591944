package loiter.cluster.lineage;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import loiter.engine.Draws;
import loiter.scenario.Distribution;
import loiter.scenario.Job;
import loiter.scenario.Rdd;
import loiter.scheduler.Locations;
import org.jspecify.annotations.Nullable;

/**
 * One application's RDDs. Jobs share them, and so their shuffles, except that each copy of a repeated or sampled job gets
 * fresh ones, down to any that is cached.
 */
public final class Lineage {
    private final Catalogue catalogue;
    private final Supplier<Locations> stickyExecutors;
    private final Copy shared;
    private int nextId;

    /** A bit for each partition, set only while a sample is drawn. */
    private long[] taken = LongArrays.EMPTY_ARRAY;

    /**
     * What one copy of a job computes.
     *
     * @param ownShuffles those that no other job can read
     */
    public record Plan(LiveRdd rdd, List<LiveShuffle> ownShuffles) {}

    /** The supplier says which executor each partition of a sticky source prefers at that moment. */
    public Lineage(Catalogue catalogue, Supplier<Locations> stickyExecutors) {
        this.catalogue = catalogue;
        this.stickyExecutors = stickyExecutors;
        shared = new Copy(catalogue.draws().of("rdd"), Integer.MAX_VALUE);
    }

    /** The RDD of that name that jobs share. */
    public LiveRdd shared(String name) {
        return shared.rdd(name);
    }

    public Plan planOf(Job job, int copy) {
        Distribution blocks = job.blocks();
        if (job.count() == 1 && blocks == null) {
            return new Plan(shared(job.rdd()), List.of());
        }
        Draws draws = catalogue.draws().of("job").of(job.name());
        long sampleSize = blocks == null ? Long.MAX_VALUE : Math.round(blocks.draw(draws.of("blocks"), copy));
        Copy fresh = new Copy(draws.of(copy), (int) Math.max(1, Math.min(sampleSize, Integer.MAX_VALUE)));
        return new Plan(fresh.rdd(job.rdd()), fresh.shuffles);
    }

    /** A set of RDDs that are made together, each when it is first needed. */
    private final class Copy {
        private final Draws draws;
        private final int sampleSize;
        private final Map<String, LiveRdd> rdds = new HashMap<>();
        private final List<LiveShuffle> shuffles = new ArrayList<>();
        private final Map<LiveRdd, LiveShuffle> sharedShuffles = new HashMap<>();

        /** By the number of partitions, so that RDDs which are zipped together keep the same ones. */
        private final Map<Integer, int[]> samples = new HashMap<>();

        Copy(Draws draws, int sampleSize) {
            this.draws = draws;
            this.sampleSize = sampleSize;
        }

        LiveRdd rdd(String name) {
            LiveRdd rdd = rdds.get(name);
            if (rdd == null) {
                Rdd spec = catalogue.rdd(name);
                rdd = spec.cache() == null || this == shared ? make(spec) : sampleOf(shared(name));
                rdds.put(name, rdd);
            }
            return rdd;
        }

        private LiveRdd make(Rdd spec) {
            Draws own = draws.of(spec.name());
            List<LiveRdd> parents = new ArrayList<>();
            for (String parent : spec.union().isEmpty() ? spec.narrow() : spec.union()) {
                parents.add(rdd(parent));
            }
            List<LiveShuffle> read = new ArrayList<>();
            for (String parent : spec.shuffle()) {
                int rank = catalogue.firstShuffleRank(spec) + read.size();
                read.add(shuffle(rdd(parent), spec, rank, own.of("skew")));
            }
            boolean isSampled = parents.isEmpty() && read.isEmpty();
            for (LiveRdd parent : parents) {
                isSampled |= spec.union().isEmpty() && parent.partitions() < spec.partitions();
            }
            Replicas source = spec.read() == null ? null : catalogue.dataset(spec.read());
            LiveRdd.Inputs inputs = new LiveRdd.Inputs(parents, read, source, stickyExecutors);
            return new LiveRdd(nextId++, spec, inputs, isSampled ? sampleFor(spec, parents) : null, own);
        }

        /** The first reader of a shared shuffle decides how its bytes are split. */
        private LiveShuffle shuffle(LiveRdd parent, Rdd reader, int rank, Draws skew) {
            LiveShuffle shuffle = sharedShuffles.get(parent);
            if (shuffle == null) {
                shuffle = new LiveShuffle(parent, reader, rank, skew, catalogue.derivesSizes());
                shuffles.add(shuffle);
            }
            if (parent.spec().shared()) {
                sharedShuffles.put(parent, shuffle);
            }
            return shuffle;
        }

        /** A step of no cost that picks this copy's partitions from a cached RDD. */
        private LiveRdd sampleOf(LiveRdd cached) {
            if (cached.partitions() <= sampleSize) {
                return cached;
            }
            Rdd spec = cached.spec().view();
            LiveRdd.Inputs inputs = new LiveRdd.Inputs(List.of(cached), List.of(), null, stickyExecutors);
            return new LiveRdd(nextId++, spec, inputs, sampleFor(spec, List.of()), draws);
        }

        private int @Nullable [] sampleFor(Rdd spec, List<LiveRdd> parents) {
            if (parents.isEmpty()) {
                return spec.partitions() <= sampleSize ? null : samples.computeIfAbsent(spec.partitions(), this::draw);
            }
            LiveRdd smallest = Collections.min(parents, Comparator.comparingInt(LiveRdd::partitions));
            int[] sample = smallest.sample();
            return sample != null
                    ? sample
                    : IntStream.range(0, smallest.partitions()).toArray();
        }

        /** Distinct partitions in random order, by Floyd's method. */
        private int[] draw(int partitions) {
            Draws picks = draws.of(partitions);
            taken = LongArrays.grow(taken, partitions / Long.SIZE + 1);
            int[] sample = new int[sampleSize];
            for (int i = 0; i < sampleSize; i++) {
                int highest = partitions - sampleSize + i;
                int pick = picks.below(i, highest + 1);
                sample[i] = (taken[pick >> 6] & (1L << pick)) == 0 ? pick : highest;
                taken[sample[i] >> 6] |= 1L << sample[i];
            }
            for (int partition : sample) {
                taken[partition >> 6] = 0;
            }
            return sample;
        }
    }
}
