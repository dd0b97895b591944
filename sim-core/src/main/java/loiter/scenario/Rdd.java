package loiter.scenario;

import java.util.List;
import loiter.conf.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * One step of lineage. It reads a dataset, or is a union, or has narrow and shuffle parents, or is a plain source.
 *
 * @param partitions always resolved, also where the file leaves it to the dataset or the parents
 * @param size bytes out of each partition; if null, as many as came in
 * @param skew the relative share of the shuffled bytes that each partition receives
 * @param result bytes that each task of a job on this RDD returns to the driver
 * @param sticky whether each partition prefers the executor that its number hashes to, as a Kafka source does
 * @param cold extra time when a sticky partition is computed on an executor for the first time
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
        boolean sticky,
        long cold) {

    /** What one partition costs a core, once its input is there. */
    public sealed interface Compute {}

    /** A time for each partition. */
    public record Timed(Distribution time) implements Compute {}

    /** A rate over the bytes that come in. */
    public record AtRate(double rate) implements Compute {}
}
