package loiter.scenario;

import java.util.List;
import java.util.Map;
import loiter.conf.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * One step of lineage. It reads a dataset, or is a union, or has narrow and shuffle parents, or is a plain source.
 *
 * @param partitions always resolved, also where the file leaves it to the dataset or the parents
 * @param size bytes out of each partition; if null, as many as came in
 * @param skew the relative share of the shuffled bytes that each partition receives
 * @param result bytes that each task of a job on this RDD returns to the driver
 * @param prefer where its partitions would like to run
 * @param cold extra time when a sticky partition is computed on an executor for the first time
 * @param shared whether all the RDDs that shuffle this one read the same map output, as with a reused exchange
 * @param stage what a stage that ends in this RDD costs beyond its partitions
 */
public record Rdd(
        String name,
        int partitions,
        @Nullable String read,
        List<String> union,
        List<String> narrow,
        List<String> shuffle,
        Compute compute,
        @Nullable Distribution size,
        @Nullable Distribution skew,
        Distribution result,
        @Nullable StorageLevel cache,
        Prefer prefer,
        long cold,
        boolean shared,
        StageCosts stage) {

    /** An RDD's own preference, which counts after any cached copy and before that of its narrow parents. */
    public enum Prefer {
        /** The replicas of a block, or the hosts with much of the output of its only shuffle. */
        USUAL,
        /** The executor that the partition's number hashes to, as with a Kafka source. */
        HASH,
        /** The hosts that all of its shuffles prefer, or failing that any of them, as with a join in Spark SQL. */
        ZIP,
        /** None for its shuffles, as with a cogroup. */
        NONE
    }

    /**
     * Costs that belong to a stage, and not to any RDD in it.
     *
     * @param planning the driver's time before the stage's tasks are on offer
     * @param firstWave for how long after its first launch in the stage an executor holds the stage's tasks up
     * @param reads the bytes of each partition that cost {@link Model#remoteRead} at a rack-local or any-host launch
     * @param timedRemotely the partitions whose compute time includes that cost already, so a local launch saves it
     * @param slowness by host, a factor on compute time in place of the host's own
     * @param failures by partition, after how long each of its first attempts fails
     * @param stalls by partition, the extra time of its first attempt alone, which a speculative copy escapes
     */
    public record StageCosts(
            long planning,
            long firstWave,
            Distribution reads,
            List<Integer> timedRemotely,
            Map<String, Double> slowness,
            Map<Integer, List<Long>> failures,
            Map<Integer, Long> stalls) {
        public static final StageCosts NONE =
                new StageCosts(0, 0, Distribution.ZERO, List.of(), Map.of(), Map.of(), Map.of());
    }

    public boolean sticky() {
        return prefer == Prefer.HASH;
    }

    /** An RDD of the same name that passes on this one's partitions at no cost. */
    public Rdd view() {
        Compute free = new Timed(Distribution.ZERO);
        return new Rdd(
                name,
                partitions,
                null,
                List.of(),
                List.of(name),
                List.of(),
                free,
                null,
                null,
                result,
                null,
                Prefer.USUAL,
                0,
                false,
                StageCosts.NONE);
    }

    /** What one partition costs a core, once its input is there. */
    public sealed interface Compute {}

    /** A time for each partition. */
    public record Timed(Distribution time) implements Compute {}

    /** A rate over the bytes that come in. */
    public record AtRate(double rate) implements Compute {}
}
