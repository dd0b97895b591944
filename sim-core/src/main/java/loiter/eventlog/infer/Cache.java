package loiter.eventlog.infer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.conf.Locality;
import loiter.engine.Time;
import loiter.scenario.Distribution;
import org.jspecify.annotations.Nullable;

/** A persisted RDD. The log does not say where its partitions are, so each is where a task last computed it. */
final class Cache {
    /** The share of a stage's launches that must agree with the cache, some of which may have been evicted. */
    private static final double AGREEMENT = 0.6;

    final String name;
    final int partitions;

    private final RecordedFleet fleet;
    private final Map<Integer, Sample> holders = new HashMap<>();
    private final List<Sample> readers = new ArrayList<>();
    private final List<Sample> payers = new ArrayList<>();

    Cache(int rdd, int partitions, RecordedFleet fleet) {
        this.name = "cached-" + rdd;
        this.partitions = partitions;
        this.fleet = fleet;
    }

    /** The task that had left this one's partition in the cache by its launch. */
    private @Nullable Sample holder(Sample sample) {
        Sample holder = holders.get(sample.partition);
        long launch = sample.task.launch();
        return holder != null && holder.task.finish() <= launch && !fleet.wasLost(holder.task.executor(), launch)
                ? holder
                : null;
    }

    /** Whether a stage's launches are labelled as they would be if its tasks preferred this cache. */
    boolean explains(StageSamples run) {
        int held = 0;
        int agree = 0;
        for (Sample sample : run.samples) {
            Sample holder = holder(sample);
            if (holder != null) {
                Locality due = holder.task.executor().equals(sample.task.executor())
                        ? Locality.PROCESS_LOCAL
                        : holder.host.equals(sample.host) ? Locality.NODE_LOCAL : Locality.ANY;
                held++;
                agree += due == sample.task.locality() || (due.isRemote() && sample.isRemote()) ? 1 : 0;
            }
        }
        return run.partitions() == partitions && agree >= AGREEMENT * held;
    }

    /**
     * Each task reads its partition from here, or computes it.
     *
     * @param bearsCost false for a cache that is filled on the way to another, whose share cannot be told apart
     */
    void serve(StageSamples run, boolean bearsCost) {
        for (Sample sample : run.samples) {
            if (holder(sample) != null) {
                sample.readsCache = true;
                readers.add(sample);
            } else if (sample.task.succeeded()) {
                holders.put(sample.partition, sample);
                if (bearsCost) {
                    payers.add(sample);
                }
            }
        }
    }

    /**
     * Moves the work of computing each partition from the tasks that did it to the cache, so that a run which loses the
     * partition pays again. It is what those tasks took beyond the quickest one that only read it.
     */
    Distribution takeCost() {
        double[] quickest = new double[partitions];
        Arrays.fill(quickest, Double.POSITIVE_INFINITY);
        readers.stream()
                .filter(reader -> reader.task.succeeded())
                .forEach(reader -> quickest[reader.partition] = Math.min(quickest[reader.partition], reader.work()));
        double[] costs = new double[partitions];
        Arrays.fill(costs, Double.POSITIVE_INFINITY);
        for (Sample payer : payers) {
            double cost = Math.max(0, Math.floor(payer.ownWork() - quickest[payer.partition]));
            costs[payer.partition] = Math.min(costs[payer.partition], cost);
        }
        payers.forEach(payer -> payer.cachedWork += costs[payer.partition]);
        return Rdds.compact(Arrays.stream(costs)
                .map(millis -> Double.isFinite(millis) ? millis * Time.MILLISECOND : 0)
                .toArray());
    }
}
