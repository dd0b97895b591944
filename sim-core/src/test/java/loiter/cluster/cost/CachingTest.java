package loiter.cluster.cost;

import static loiter.cluster.cost.Trace.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.cluster.cost.Trace.Task;
import org.junit.jupiter.api.Test;

/** An executor of 800 MiB has (800 - 300) x 0.6 = 300 MiB of storage memory: three of these partitions. */
class CachingTest {
    private static final String RDDS = """
            rdds:
              x: {partitions: 1, size: 100m, compute: 10s, cache: true}
              y: {partitions: 1, size: 100m, compute: 10s, cache: true}
              z: {partitions: 2, size: 100m, compute: 10s, cache: true}
            """;

    /** A job for each letter, one after another. */
    private static String jobs(String rdds) {
        return RDDS
                + IntStream.range(0, rdds.length())
                        .mapToObj(i -> "{name: j" + i + ", rdd: " + rdds.charAt(i)
                                + (i == 0 ? "" : ", after: j" + (i - 1)) + "}")
                        .collect(Collectors.joining(", ", "jobs: [", "]\n"));
    }

    @Test
    void anRddLargerThanMemoryKeepsThePartitionsThatCameFirst() {
        Trace trace = Trace.of("a1", jobs("xx"), "rdds.x.partitions", "4");

        assertThat(trace.tasks.subList(4, 8))
                .extracting(Task::partition, Task::millis, Task::hits, Task::misses)
                .containsExactly(tuple(0, 0L, 1, 0), tuple(1, 0L, 1, 0), tuple(2, 0L, 1, 0), tuple(3, 10_000L, 0, 1));
        assertThat(trace.evictions).isEmpty();
    }

    @Test
    void theMemoryFractionSetsHowMuchFits() {
        Trace trace = Trace.of("a1", jobs("xx"), "rdds.x.partitions", "4", "spark.memory.fraction", "0.8");

        assertThat(trace.millis().subList(4, 8)).containsOnly(0L);
    }

    @Test
    void theLeastRecentlyUsedBlockOfAnotherRddIsEvicted() {
        assertThat(Trace.of("a1", jobs("xyz")).evictions).containsExactly("x0");
        assertThat(Trace.of("a1", jobs("xyxz")).evictions).containsExactly("y0");
    }

    @Test
    void nothingIsEvictedForABlockThatCannotFit() {
        assertThat(Trace.of("a1", jobs("xy"), "rdds.y.size", "301m").evictions).isEmpty();
    }

    @Test
    void aBlockInUseIsNotEvicted() {
        Trace trace = Trace.of("a1", jobs("xyx"), "rdds.y", "{narrow: x, size: 250m, compute: 10s, cache: true}");

        assertThat(trace.evictions).isEmpty();
        assertThat(trace.millis()).containsExactly(10_000L, 10_000L, 0L);
    }

    @Test
    void aVictimSpillsToDiskAndComesBackIntoMemoryWhenItIsRead() {
        Trace trace = Trace.of("a1", jobs("xyzxx"), "rdds.x.cache", "MEMORY_AND_DISK");

        assertThat(trace.millis()).containsExactly(10_000L, 10_000L, 10_000L, 11_000L, 1000L, 0L);
        assertThat(trace.evictions).containsExactly("x0", "y0");
    }

    @Test
    void aDiskOnlyBlockIsWrittenOnceAndReadEachTime() {
        assertThat(Trace.of("a1", jobs("xxx"), "rdds.x.cache", "DISK_ONLY").millis())
                .containsExactly(11_000L, 1000L, 1000L);
    }

    @Test
    void anotherExecutorReadsACachedBlockWithoutKeepingIt() {
        String busyHolder = RDDS + """
                spark: {spark.locality.wait: 0s, spark.executor.memory: 800m}
                jobs:
                  - {name: fill, rdd: x}
                  - {name: occupy, rdd: y, at: 11s}
                  - {name: read, rdd: x, at: 12s, count: 2, after: read}
                """;

        assertThat(Trace.of("a1 a1b", busyHolder).of("x").subList(1, 3))
                .extracting(Task::millis, Task::remote)
                .containsOnly(tuple(2000L, 0L));
        assertThat(Trace.of("a1 b1", busyHolder).of("x").subList(1, 3))
                .extracting(Task::millis, Task::remote)
                .containsOnly(tuple(4000L, 100 * MIB));
        assertThat(Trace.of("a1 b1", busyHolder + "events: [{at: 13s, killExecutor: a1}]")
                        .of("x")
                        .get(1))
                .as("its holder dies during the read, so it computes the partition")
                .extracting(Task::millis, Task::hits, Task::misses)
                .containsExactly(11_000L, 0, 1);
    }

    @Test
    void aReplicaIsMadeInsideTheTaskAndOutlivesItsMaker() {
        String lossBetween = RDDS + """
                jobs: [{name: fill, rdd: x}, {name: read, rdd: x, at: 30s}]
                events: [{at: 20s, killExecutor: a1}]
                """;

        assertThat(Trace.of("a1 b1", lossBetween).millis()).containsExactly(10_000L, 10_000L);
        assertThat(Trace.of("a1 b1", lossBetween, "rdds.x.cache", "MEMORY_ONLY_2")
                        .millis())
                .containsExactly(14_000L, 0L);
    }

    @Test
    void proactiveReplicationMakesUpForALostCopy() {
        String twoLosses = RDDS + """
                jobs: [{name: fill, rdd: x}, {name: read, rdd: x, at: 40s}]
                events: [{at: 20s, killExecutor: a1}, {at: 30s, killExecutor: a2}]
                """;

        for (boolean proactive : List.of(true, false)) {
            Trace trace = Trace.of(
                    "a1 a2 b1",
                    twoLosses,
                    "cluster.executors.b1.at",
                    "15s",
                    "rdds.x.cache",
                    "MEMORY_ONLY_2",
                    "spark.storage.replication.proactive",
                    String.valueOf(proactive));
            assertThat(trace.tasks.get(1).hits()).isEqualTo(proactive ? 1 : 0);
        }
    }

    @Test
    void theShuffleServiceCanServeTheDiskBlocksOfAnExecutorThatHasGone() {
        Trace trace = Trace.of("a1 a1b", RDDS + """
                jobs: [{name: fill, rdd: x}, {name: read, rdd: x, at: 30s}]
                events: [{at: 20s, killExecutor: a1}]
                spark: {spark.shuffle.service.enabled: true, spark.shuffle.service.fetch.rdd.enabled: true}
                """, "rdds.x.cache", "DISK_ONLY");

        assertThat(trace.tasks.get(1))
                .extracting(Task::launch, Task::millis, Task::hits)
                .containsExactly(30_000L, 1000L, 1);
    }

    @Test
    void anUnpersistedRddIsComputedEveryTime() {
        String unpersisted = RDDS + """
                jobs: [{name: j, rdd: x, count: 4, every: 20s}]
                events: [{at: 30s, unpersist: x}]
                """;

        assertThat(Trace.of("a1", unpersisted).millis()).containsExactly(10_000L, 0L, 10_000L, 10_000L);
        assertThat(Trace.of("a1", unpersisted, "model.slowdown", "{}").millis())
                .containsExactly(10_000L, 0L, 10_000L, 10_000L);
    }

    @Test
    void aBlockStaysWhenItsTaskFailsLater() {
        Trace trace = Trace.of(
                "a1",
                jobs("y") + "events: [{at: 15s, failTask: {executor: a1}}]",
                "rdds.y",
                "{narrow: x, compute: 10s}");

        assertThat(trace.millis()).containsExactly(15_000L, 10_000L);
    }
}
