package loiter.cluster.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DynamicAllocationTest {
    private static final String KEY = "spark.dynamicAllocation.";
    private static final String CLUSTER = """
            cluster: {racks: 1, hostsPerRack: 20, cores: 2}
            spark: {spark.dynamicAllocation.enabled: true, spark.executor.cores: 2}
            model: {offerOrder: fixed}
            """;
    private static final String BACKLOG = CLUSTER + """
            rdds: {work: {partitions: 24, compute: 100s}}
            jobs: [{rdd: work}]
            """;

    /** One executor joins at 1 s and is idle from 11 s, until a job that needs nothing of it comes a day later. */
    private static final String LULL = CLUSTER + """
            rdds:
              map: {partitions: 1, compute: 10s}
              reduce: {shuffle: map, partitions: 1}
              other: {partitions: 1}
            jobs: [{name: first, rdd: map}, {name: last, rdd: other, at: 1d}]
            """;

    private static Map<Long, Long> joinsByTime(Chronicle chronicle) {
        return chronicle.joins().stream().collect(Collectors.groupingBy(time -> time, Collectors.counting()));
    }

    @Test
    void theStepDoublesUntilTheTasksHaveTheirSlots() {
        assertThat(joinsByTime(Chronicle.of(BACKLOG))).isEqualTo(Map.of(1000L, 1L, 2000L, 2L, 3000L, 4L, 4000L, 5L));
    }

    @Test
    void theTargetKeepsToItsBoundsItsRatioAndItsTimeOuts() {
        assertThat(Chronicle.of(BACKLOG, KEY + "maxExecutors=5").stays).hasSize(5);
        assertThat(Chronicle.of(BACKLOG, KEY + "executorAllocationRatio=0.5").stays)
                .hasSize(6);
        assertThat(joinsByTime(Chronicle.of(BACKLOG, KEY + "initialExecutors=3", "spark.executor.instances=9")))
                .isEqualTo(Map.of(0L, 9L, 1000L, 1L, 2000L, 2L));
        assertThat(joinsByTime(Chronicle.of(
                        BACKLOG,
                        "jobs.0.at=250ms",
                        KEY + "schedulerBacklogTimeout=10min",
                        KEY + "sustainedSchedulerBacklogTimeout=2s")))
                .as("a long wait for the first request is no stall, and ticks lie on a grid")
                .isEqualTo(Map.of(600_300L, 1L, 602_300L, 2L, 604_300L, 4L, 606_300L, 5L));
    }

    @Test
    void aStandaloneDriverTakesAnExecutorOfNoSetSizeForOneSlot() {
        String anySize = "spark.executor.cores=null";
        assertThat(Chronicle.of(BACKLOG, anySize, "cluster.manager=standalone").stays)
                .hasSize(15);
        assertThat(Chronicle.of(BACKLOG, anySize).stays).hasSize(12);
    }

    @Test
    void idleExecutorsGoInTheOrderOfTheirIdsAsTextDownToTheMinimum() {
        Chronicle chronicle =
                Chronicle.of(BACKLOG, "jobs.0.at=1h", KEY + "initialExecutors=12", KEY + "minExecutors=8");
        assertThat(chronicle.departures()).containsExactly("0 at 60000", "1 at 60000", "10 at 60000", "11 at 60000");
    }

    @Test
    void anExecutorThatTheWaitKeepsIdleStaysWhileTheTargetNeedsIt() {
        Chronicle chronicle =
                Chronicle.of(CLUSTER + """
                datasets: {hot: {blocks: 4, replication: 1, writer: r0h0}}
                rdds: {scan: {read: hot, compute: 100s}}
                jobs: [{rdd: scan}]
                """, "model.slowdown={}", "spark.locality.wait=1h", KEY + "initialExecutors=2");
        assertThat(chronicle.departures()).containsExactly("1 at 100000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4.3 | false | map    |     |     | 71000
            4.3 | true  | map    |     |     |
            4.3 | true  | map    | 90s |     | 101000
            4.3 | true  | map    | 5s  |     | 71000
            4.3 | false | reduce |     |     |
            4.3 | false | reduce |     | 80s | 91000
            4.3 | true  | reduce | 90s | 80s | 101000
            3.3 | true  | reduce | 90s | 80s | 91000
            3.3 | true  | reduce |     | 5s  | 16000
            3.3 | true  | map    | 5s  |     | 16000
            """)
    void theDataThatAnExecutorHoldsPicksItsTimeOut(
            String version, boolean caches, String rdd, String cachedTimeout, String shuffleTimeout, Long leaves) {
        Chronicle chronicle = Chronicle.of(
                LULL,
                "sparkVersion=" + version,
                "rdds.map.cache=" + caches,
                "jobs.first.rdd=" + rdd,
                KEY + "shuffleTracking.enabled=true",
                KEY + "cachedExecutorIdleTimeout=" + cachedTimeout,
                KEY + "shuffleTracking.timeout=" + shuffleTimeout);
        assertThat(chronicle.departures()).isEqualTo(leaves == null ? List.of() : List.of("0 at " + leaves));
        assertThat(chronicle.jobs).allMatch(job -> job.startsWith("SUCCEEDED"));
    }

    @Test
    void anExecutorIsFreedOfDataThatIsServedForgottenOrUnpersisted() {
        assertThat(Chronicle.of(LULL, "jobs.first.rdd=reduce", "spark.shuffle.service.enabled=true")
                        .departures())
                .containsExactly("0 at 71000");
        assertThat(Chronicle.of(LULL, "jobs.first.rdd=reduce", "jobs.first.count=2")
                        .departures())
                .containsExactly("0 at 71000");
        String unpersisted = LULL + "events: [{at: 1h, unpersist: map}]";
        assertThat(Chronicle.of(unpersisted, "rdds.map.cache=true").departures())
                .containsExactly("0 at 3600000");
        assertThat(Chronicle.of(
                                unpersisted,
                                "rdds.map.cache=true",
                                "sparkVersion=2.4",
                                "spark.shuffle.service.enabled=true")
                        .departures())
                .as("Spark 2.4 picks the time-out when the executor goes idle")
                .isEmpty();
    }

    @Test
    void outputThatAnActiveJobIncludesHoldsItsExecutor() {
        Chronicle chronicle = Chronicle.of(
                LULL,
                "jobs.first.rdd=reduce",
                "rdds.map.partitions=4",
                "rdds.reduce.compute=1h",
                KEY + "initialExecutors=2",
                KEY + "shuffleTracking.timeout=1s");
        assertThat(chronicle.departures()).containsExactly("0 at 3670000", "1 at 3610000");
    }

    @Test
    void aLoneSpeculativeCopyGetsAnExecutorOfItsOwnSinceSpark3() {
        String straggler = CLUSTER + """
                rdds: {work: {partitions: 2, compute: [1s, 100s]}}
                jobs: [{rdd: work}]
                """;
        String speculation = "spark.speculation=true";
        String quantile = "spark.speculation.quantile=0.5";
        String service = "spark.shuffle.service.enabled=true";
        assertThat(Chronicle.of(straggler, speculation, quantile, service, "sparkVersion=3.0").stays)
                .hasSize(2);
        assertThat(Chronicle.of(straggler, speculation, quantile, service, "sparkVersion=2.4").stays)
                .hasSize(1);
    }

    @Test
    void onlyYarnPutsExecutorsWhereTheTasksWouldLikeThem() {
        String scan = CLUSTER + """
                datasets: {input: {blocks: [[r0h7], [r0h9], [r0h9], [r0h9]]}}
                rdds: {scan: {read: input, compute: 100s}}
                jobs: [{rdd: scan}]
                """;
        assertThat(Chronicle.of(scan).places()).isEqualTo("0@r0h9x2 1@r0h7x2");
        assertThat(Chronicle.of(scan, "cluster.manager=kubernetes").places()).isEqualTo("0@r0h0x2 1@r0h1x2");
    }

    @Test
    void aBacklogFromWhenThereWasNoMasterIsServedByTheNext() {
        Chronicle chronicle = Chronicle.of(
                BACKLOG + "events: [{at: 1s, killMaster: true, replace: 1h}]",
                "jobs.0.at=5s",
                "cluster.manager=standalone",
                "spark.deploy.recoveryMode=FILESYSTEM");
        assertThat(chronicle.joins()).hasSize(12).startsWith(3_601_000L);
    }

    @Test
    void whatOneApplicationGivesBackGoesToAnother() {
        Chronicle chronicle = Chronicle.of(CLUSTER + """
                rdds: {work: {partitions: 2, compute: 10s}}
                apps:
                  - {name: first, jobs: [{rdd: work, count: 2, every: 1h}]}
                  - {name: second, at: 5s, jobs: [{rdd: work}]}
                """, "cluster.hostsPerRack=1");
        assertThat(chronicle.joins()).containsExactly(1000L, 71_000L, 3_601_000L);
    }
}
