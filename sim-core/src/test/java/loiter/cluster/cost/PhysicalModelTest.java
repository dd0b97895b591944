package loiter.cluster.cost;

import static loiter.cluster.cost.Trace.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import loiter.cluster.cost.Trace.Task;
import loiter.event.TaskOutcome;
import org.junit.jupiter.api.Test;

class PhysicalModelTest {
    private static final String SCAN = """
            spark: {spark.locality.wait: 0s}
            datasets: {d: {blockSize: 100m, blocks: BLOCKS}}
            rdds: {scan: {read: d, compute: 1s}}
            jobs: [{name: j, rdd: scan}]
            """;

    private static final String SHUFFLE = """
            spark: {spark.shuffle.reduceLocality.enabled: false}
            rdds:
              map: {partitions: 2, size: 200m, compute: 1s}
              reduce: {shuffle: map, partitions: 2}
            jobs: [{name: j, rdd: reduce}]
            """;

    private static String scan(String blocks) {
        return SCAN.replace("BLOCKS", blocks);
    }

    @Test
    void aReadGoesToTheNearestReplicaAtTheRateOfItsSlowestLink() {
        Trace trace = Trace.of("a1", scan("[[b1, a2, a1], [b1, a2], [b1]]"));

        assertThat(trace.tasks)
                .extracting(Task::millis, Task::input, Task::remote)
                .containsExactly(
                        tuple(2000L, 100 * MIB, 0L),
                        tuple(3000L, 100 * MIB, 100 * MIB),
                        tuple(5000L, 100 * MIB, 100 * MIB));
    }

    @Test
    void tasksOfOneHostShareItsDisk() {
        assertThat(Trace.of("a1x2", scan("[[a1], [a1]]")).millis()).containsExactly(3000L, 3000L);
    }

    @Test
    void slownessAndJitterStretchComputeButNotReadsOrOverhead() {
        Trace trace = Trace.of(
                "a1",
                scan("[[a1]]"),
                "cluster.hosts.a1.slowness",
                "2",
                "model.jitter",
                "1.5",
                "model.overhead",
                "10ms");

        assertThat(trace.millis()).containsExactly(4010L);
    }

    @Test
    void computeMayBeARate() {
        assertThat(Trace.of("a1", scan("[[a1]]"), "rdds.scan.compute", "26214400B/s")
                        .millis())
                .containsExactly(5000L);
    }

    @Test
    void anObjectStoreHasALatencyAndARateAndComesThroughTheUplink() {
        String lake = """
                datasets: {d: {blocks: 3, blockSize: 100m, remote: {rate: 20971520B/s, latency: 50ms}}}
                rdds: {scan: {read: d}}
                jobs: [{name: j, rdd: scan}]
                """;

        assertThat(Trace.of("a1x2", lake).millis()).containsExactly(8050L, 8050L, 5050L);
    }

    @Test
    void freeRemoteReadsCostWhatLocalOnesDoUnderBothModels() {
        String far = scan("[[b1]]");

        assertThat(Trace.of("a1", far, "model.freeRemote", "true").millis()).containsExactly(2000L);
        assertThat(Trace.of("a1", far, "model.slowdown", "{ANY: 3}").millis()).containsExactly(3000L);
        assertThat(Trace.of("a1", far, "model.slowdown", "{ANY: 3}", "model.freeRemote", "true")
                        .millis())
                .containsExactly(1000L);
    }

    @Test
    void aReadWhoseHostDiesTakesTheRestFromAnotherReplica() {
        Trace trace = Trace.of("a1", scan("[[a2, b1]]") + "events: [{at: 1s, killHost: a2}]");

        assertThat(trace.tasks).extracting(Task::millis, Task::input).containsExactly(tuple(4000L, 100 * MIB));
    }

    @Test
    void losingTheLastReplicaFailsTheJobWithThatReason() {
        Trace trace = Trace.of("a1", scan("[[a2]]") + "events: [{at: 1s, killHost: a2}]");

        assertThat(trace.jobs)
                .singleElement()
                .asString()
                .startsWith("FAILED at 1000")
                .contains("block 0 of dataset d has lost its last replica");
        assertThat(trace.tasks)
                .extracting(Task::outcome, Task::input)
                .containsExactly(tuple(TaskOutcome.FAILED, 50 * MIB));
    }

    @Test
    void aKilledReadGivesUpItsShareOfTheDisk() {
        String twoJobs =
                scan("[[a1]]").replace("[{name: j, rdd: scan}]", "[{name: j, rdd: scan}, {name: k, rdd: scan}]");
        Trace trace = Trace.of("a1x2", twoJobs + "events: [{at: 1s, cancelJob: k}]");

        assertThat(trace.tasks)
                .extracting(Task::outcome, Task::finish)
                .containsExactly(tuple(TaskOutcome.KILLED, 1000L), tuple(TaskOutcome.SUCCESS, 2500L));
    }

    @Test
    void aShuffleIsWrittenToDiskAndFetchedFromEveryWriter() {
        Trace trace = Trace.of("a1 b1", SHUFFLE);

        assertThat(trace.of("map")).extracting(Task::millis, Task::shuffleWrite).containsOnly(tuple(3000L, 200 * MIB));
        assertThat(trace.of("reduce"))
                .extracting(Task::millis, Task::shuffleRead, Task::remote)
                .containsOnly(tuple(4000L, 200 * MIB, 100 * MIB));
    }

    @Test
    void aSkewedReducerFetchesItsShare() {
        Trace trace = Trace.of("a1 b1", SHUFFLE, "rdds.reduce.skew", "[1, 3]");

        assertThat(trace.of("reduce"))
                .extracting(Task::millis, Task::shuffleRead)
                .containsExactly(tuple(2000L, 100 * MIB), tuple(6000L, 300 * MIB));
    }

    @Test
    void aFetchFailsWhenAWriterDiesDuringItAndTheMapIsRedone() {
        Trace trace = Trace.of("a1 b1", SHUFFLE + "events: [{at: 4s, killExecutor: b1}]");

        assertThat(trace.of("reduce"))
                .extracting(Task::outcome, Task::finish)
                .contains(tuple(TaskOutcome.FETCH_FAILED, 4000L));
        assertThat(trace.of("map")).hasSize(3);
        assertThat(trace.jobs).singleElement().asString().startsWith("SUCCEEDED");
    }

    @Test
    void theShuffleServiceKeepsAFetchGoingWhenOnlyTheExecutorDies() {
        Trace trace = Trace.of(
                "a1 b1", SHUFFLE + "events: [{at: 4s, killExecutor: b1}]", "spark.shuffle.service.enabled", "true");

        assertThat(trace.tasks).extracting(Task::outcome).doesNotContain(TaskOutcome.FETCH_FAILED);
        assertThat(trace.of("map")).hasSize(2);
    }

    @Test
    void aStickyPartitionIsColdOnlyOnceOnEachExecutorUnderBothModels() {
        String batches = """
                rdds: {kafka: {partitions: 1, prefer: hash, cold: 300ms, compute: 1s}}
                jobs: [{name: batch, rdd: kafka, count: 4, every: 2s}]
                events: [{at: 3500ms, killExecutor: a1}]
                """;

        assertThat(Trace.of("a1 b1", batches).millis()).containsExactly(1300L, 1000L, 1300L, 1000L);
        assertThat(Trace.of("a1 b1", batches, "model.slowdown", "{}").millis())
                .containsExactly(1300L, 1000L, 1300L, 1000L);
    }

    private static final String COLLECT = """
            rdds: {rows: {partitions: 2, compute: 1s, result: 100m}}
            jobs: [{name: collect, rdd: rows}]
            """;

    @Test
    void aLargeResultFreesItsSlotBeforeTheDriverHasFetchedIt() {
        Trace trace = Trace.of("a1", COLLECT);

        assertThat(trace.tasks).extracting(Task::finish).containsExactly(1000L, 2000L);
        assertThat(trace.jobs).containsExactly("SUCCEEDED at 9000");
        assertThat(Trace.of("a1", COLLECT, "rdds.rows.result", "1m").jobs).containsExactly("SUCCEEDED at 2000");
    }

    @Test
    void aResultThatIsLostWithItsExecutorIsComputedAgain() {
        Trace trace = Trace.of("a1 b1", COLLECT + "events: [{at: 2s, killExecutor: a1}]");

        assertThat(trace.tasks).extracting(Task::executor).containsExactly("a1", "b1", "b1");
        assertThat(trace.jobs).containsExactly("SUCCEEDED at 9000");
    }

    @Test
    void resultsOverTheDriversLimitFailTheJob() {
        Trace trace = Trace.of("a1", COLLECT, "spark.driver.maxResultSize", "150m");

        assertThat(trace.tasks).extracting(Task::outcome).containsExactly(TaskOutcome.SUCCESS, TaskOutcome.KILLED);
        assertThat(trace.jobs)
                .singleElement()
                .asString()
                .startsWith("FAILED at 2000")
                .contains("spark.driver.maxResultSize");
        assertThat(Trace.of("a1", COLLECT, "spark.driver.maxResultSize", "0").jobs)
                .containsExactly("SUCCEEDED at 9000");
    }
}
