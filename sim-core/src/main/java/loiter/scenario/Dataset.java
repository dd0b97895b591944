package loiter.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks that an RDD can read. */
public record Dataset(String name, Distribution blockSize, Placement placement) {

    /** Where the blocks are. */
    public sealed interface Placement {
        int blocks();
    }

    /**
     * Replicas drawn from the seed by the rules of HDFS.
     *
     * @param hosts the only hosts that may hold a replica; if empty, all that are there from the start
     * @param writer the host that holds the first replica of every block
     * @param hot hosts that get more than their share of first replicas
     */
    public record Hdfs(
            int blocks,
            int replication,
            List<String> hosts,
            @Nullable String writer,
            @Nullable Hot hot) implements Placement {}

    /** A share of the blocks, from 0 to 1, have their first replica on one of these hosts. */
    public record Hot(List<String> hosts, double share) {}

    /** The replica hosts of each block. A block with none has no preference. */
    public record Listed(List<List<String>> replicas) implements Placement {
        @Override
        public int blocks() {
            return replicas.size();
        }
    }

    /** An object store outside the cluster: no preference, and a rate and a latency for each read. */
    public record Remote(int blocks, double rate, long latency) implements Placement {}
}
