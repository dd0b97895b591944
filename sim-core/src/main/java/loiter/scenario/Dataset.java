package loiter.scenario;

import java.util.ArrayList;
import java.util.List;
import loiter.engine.Draws;
import org.jspecify.annotations.Nullable;

/** Blocks that an RDD can read. */
public record Dataset(String name, Distribution blockSize, Placement placement) {

    public static final Distribution DEFAULT_BLOCK_SIZE = new Distribution.Fixed(128 << 20);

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

    /** For each block, the lists of replica hosts that it may have. The seed picks one. */
    public record OneOf(List<List<List<String>>> choices) implements Placement {
        /** A plain list, if there is nothing to choose. */
        public static Placement of(List<List<List<String>>> choices) {
            return choices.stream().allMatch(block -> block.size() == 1)
                    ? new Listed(choices.stream().map(block -> block.get(0)).toList())
                    : new OneOf(choices);
        }

        @Override
        public int blocks() {
            return choices.size();
        }

        public Listed pick(Draws draws) {
            List<List<String>> replicas = new ArrayList<>(choices.size());
            for (List<List<String>> block : choices) {
                replicas.add(block.get(draws.below(replicas.size(), block.size())));
            }
            return new Listed(replicas);
        }
    }

    /** An object store outside the cluster: no preference, and a rate and a latency for each read. */
    public record Remote(int blocks, double rate, long latency) implements Placement {}
}
