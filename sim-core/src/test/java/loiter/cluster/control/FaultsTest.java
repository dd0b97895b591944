package loiter.cluster.control;

import static loiter.event.TaskOutcome.EXECUTOR_LOST;
import static loiter.event.TaskOutcome.FAILED;
import static loiter.event.TaskOutcome.FETCH_FAILED;
import static loiter.event.TaskOutcome.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import loiter.Loiter;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
    private static final String CLUSTER = """
            cluster:
              cores: 1
              hosts: [{name: a, rack: x}, {name: b, rack: x}, {name: c, rack: y}]
            model: {offerOrder: fixed}
            """;
    private static final String LONG = CLUSTER + """
            rdds: {work: {partitions: 3, compute: 1000s}}
            jobs: [{name: job, rdd: work, group: all}]
            """;

    /** Each host writes one map output by 10 s, and a job reads them at 100 s. */
    private static final String SHUFFLE = CLUSTER + """
            rdds:
              map: {partitions: 3, compute: 10s, size: 0}
              reduce: {shuffle: map, partitions: 1}
            jobs: [{name: write, rdd: reduce, mapStage: true}, {name: read, rdd: reduce, at: 100s}]
            """;

    private static final String STANDALONE = "cluster.manager=standalone";
    private static final String DECOMMISSION = "spark.decommission.enabled=true";
    private static final String MOVE_DATA = "spark.storage.decommission.enabled=true";
    private static final String RECOVERY = "spark.deploy.recoveryMode=ZOOKEEPER";

    private static Chronicle of(String yaml, String events, String... settings) {
        return Chronicle.of(yaml + "events: [" + events + "]", settings);
    }

    @Test
    void aReducerPrefersTheNewHostThatHoldsItsInput() {
        Summary summary = Loiter.parse("""
                cluster: {hosts: [{name: a, rack: r, cores: 1}]}
                rdds:
                  maps: {partitions: 1, compute: 1s, size: 1m}
                  sums: {shuffle: maps, partitions: 1, compute: 1s}
                jobs: [{rdd: sums, at: 1min}]
                events: [{at: 1s, killHost: a, replace: 1s}]
                """).run();
        assertThat(summary.get(Metric.NODE_LOCAL)).isEqualTo(1);
    }

    @Test
    void aKilledExecutorIsRelaunchedUnderANewId() {
        Chronicle chronicle = of(LONG, "{at: 5s, killExecutor: 1}", "cluster.startup=2s");
        assertThat(chronicle.places()).isEqualTo("0@ax1 1@bx1 2@cx1 3@bx1");
        assertThat(chronicle.jobs).containsExactly("SUCCEEDED at 1007000");
    }

    @Test
    void aRackTakesItsHostsAlongAndLikeOnesReplaceThem() {
        Chronicle chronicle = of(LONG, "{killRack: x, every: 10s, count: 2, replace: 3s}");
        assertThat(chronicle.places()).isEqualTo("0@ax1 1@bx1 2@cx1 3@a-2x1 4@b-2x1 5@a-3x1 6@b-3x1");
        assertThat(chronicle.joins()).containsExactly(0L, 0L, 0L, 13_000L, 13_000L, 23_000L, 23_000L);
        assertThat(chronicle.stays.get(6).info().rack()).isEqualTo("x");
    }

    @Test
    void aNamedHostStandsForItsReplacementToo() {
        assertThat(of(LONG, "{killHost: c, every: 10s, count: 2, replace: 1s}").departures())
                .containsExactly("2 at 10000", "3 at 20000");
    }

    @Test
    void drawnFaultsFollowTheSeedAndTheirRateAndNotTheSettings() {
        String events = "{killHost: random, every: {exponential: 5s}, count: 150, replace: 0s}";
        Chronicle chronicle = of(LONG, events);
        assertThat(chronicle.departures()).hasSize(150);
        assertThat(chronicle.joins().get(152)).isBetween(600_000L, 900_000L);
        assertThat(chronicle.stays.stream()
                        .collect(
                                Collectors.groupingBy(stay -> stay.info().host().charAt(0)))
                        .values())
                .hasSize(3)
                .allMatch(line -> line.size() > 30);
        assertThat(of(LONG, events, "spark.locality.wait=0").stays).isEqualTo(chronicle.stays);
        assertThat(of(LONG, events, "seed=2").stays).isNotEqualTo(chronicle.stays);
    }

    @Test
    void aDrawnTaskFailureFindsARunningTask() {
        Chronicle chronicle = of(LONG, "{failTask: random, every: 1s, count: 9}", "rdds.work.partitions=1");
        assertThat(chronicle.jobs).singleElement().asString().startsWith("FAILED at 4000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cancelJob: job              | CANCELLED at 5000
            cancelGroup: all            | CANCELLED at 5000
            cancelStage: 0              | CANCELLED at 5000
            cancelAll: true             | CANCELLED at 5000
            cancelGroup: none           | SUCCEEDED
            cancelStage: 7              | SUCCEEDED
            killExecutor: 99            | SUCCEEDED
            failTask: {executor: 99}    | SUCCEEDED
            killMaster: true            | SUCCEEDED
            """)
    void aRequestActsOnWhatExistsAndOnNothingElse(String action, String outcome) {
        assertThat(of(LONG, "{at: 5s, " + action + "}").jobs)
                .singleElement()
                .asString()
                .startsWith(outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            killExecutor: 1 | yarn       | false | 4 | 0
            killExecutor: 1 | yarn       | true  | 3 | 0
            killHost: b     | yarn       | false | 4 | 0
            killHost: b     | yarn       | true  | 4 | 1
            killHost: b     | standalone | true  | 4 | 0
            killRack: x     | standalone | true  | 5 | 0
            """)
    void whatALossTakesDependsOnTheShuffleServiceAndOnWhoReportsIt(
            String action, String manager, boolean hasService, int mapRuns, int fetchFailures) {
        Chronicle chronicle = of(
                SHUFFLE,
                "{at: 50s, " + action + "}",
                "cluster.manager=" + manager,
                "spark.shuffle.service.enabled=" + hasService);
        assertThat(chronicle.count("map", SUCCESS)).isEqualTo(mapRuns);
        assertThat(chronicle.count("reduce", FETCH_FAILED)).isEqualTo(fetchFailures);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            killExecutor: 1 | yarn       | spark.network.timeout=120s | 180000 | FAILED
            killExecutor: 1 | yarn       | spark.network.timeout=60s  | 120000 | FAILED
            killHost: b     | yarn       | spark.network.timeout=120s | 180000 | FAILED
            killHost: b     | standalone | spark.worker.timeout=60    | 120000 | SUCCEEDED
            killHost: b     | standalone | spark.worker.timeout=20    | 60000  | SUCCEEDED
            killHost: b     | standalone | spark.worker.timeout=600   | 180000 | FAILED
            killHost: b     | standalone | model.slowdown={}          | 25000  | SUCCEEDED
            """)
    void aSilentLossIsNoticedByTheFirstTimeOut(
            String action, String manager, String setting, long noticed, String outcome) {
        Chronicle chronicle = of(
                LONG,
                "{at: 25s, silent: true, " + action + "}",
                "cluster.manager=" + manager,
                setting,
                "spark.task.maxFailures=1");
        assertThat(chronicle.departures()).first().asString().endsWith(" at " + noticed);
        assertThat(chronicle.jobs).singleElement().asString().startsWith(outcome);
    }

    @Test
    void aSilentExecutorSwallowsTheTasksThatItIsGiven() {
        Chronicle chronicle =
                of(LONG, "{at: 1s, killExecutor: 1, silent: true}", "jobs.job.at=5s", "rdds.work.compute=1s");
        assertThat(chronicle.attempts).contains(new Chronicle.Attempt("work", "1", 5000, 180_000, EXECUTOR_LOST));
        assertThat(chronicle.jobs).containsExactly("SUCCEEDED at 181000");
    }

    @Test
    void aNoticeLetsRunningTasksEndAndStartsNoMore() {
        String spot = "{at: 25s, killHost: b, notice: 10s}";
        String[] shortTasks = {"rdds.work.partitions=12", "rdds.work.compute=10s"};
        Chronicle heeded = of(LONG, spot, shortTasks[0], shortTasks[1], DECOMMISSION);
        assertThat(heeded.departures()).containsExactly("1 at 20000");
        assertThat(heeded.count("work", EXECUTOR_LOST)).isZero();
        Chronicle ignored = of(LONG, spot, shortTasks);
        assertThat(ignored.departures()).containsExactly("1 at 25000");
        assertThat(ignored.count("work", EXECUTOR_LOST)).isOne();
        assertThat(of(LONG, spot, DECOMMISSION, "spark.executor.decommission.forceKillTimeout=3s")
                        .departures())
                .containsExactly("1 at 18000");
    }

    @Test
    void aDecommissionedExecutorIsReplacedAtOnceWhereThereIsRoom() {
        Chronicle chronicle =
                of(LONG, "{at: 25s, killHost: a, notice: 10s}", DECOMMISSION, "spark.executor.instances=2");
        assertThat(chronicle.places()).isEqualTo("0@ax1 1@bx1 2@cx1");
        assertThat(chronicle.joins()).containsExactly(0L, 0L, 15_000L);
    }

    @Test
    void outputMovesAwayAsFastAsTheLinksAllow() {
        String[] settings = {DECOMMISSION, MOVE_DATA, "rdds.map.size=1000000000b", "cluster.nic=100MB/s"};
        Chronicle inTime = of(SHUFFLE, "{at: 50s, killHost: b, notice: 20s}", settings);
        assertThat(inTime.departures()).containsExactly("1 at 40000");
        assertThat(inTime.count("map", SUCCESS)).isEqualTo(3);
        assertThat(of(SHUFFLE, "{at: 50s, killHost: b, notice: 9s}", settings).count("map", SUCCESS))
                .isEqualTo(4);
    }

    @Test
    void outputThatHasMovedIsNotRedoneInItsRunningStage() {
        String spot = "{at: 50s, killHost: b, notice: 20s}";
        String slowMap = "rdds.map.compute=[10s, 10s, 80s]";
        assertThat(of(SHUFFLE, spot, slowMap, DECOMMISSION, MOVE_DATA).count("map", SUCCESS))
                .isEqualTo(3);
        assertThat(of(SHUFFLE, spot, slowMap, DECOMMISSION).count("map", SUCCESS))
                .isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource({"model.slowdown={}", "model.slowdown=null"})
    void cachedPartitionsMoveAwayToo(String model) {
        String cached = CLUSTER + """
                rdds: {kept: {partitions: 3, compute: 10s, size: 0, cache: true}}
                jobs: [{rdd: kept, count: 2, every: 100s}]
                """;
        String spot = "{at: 50s, killRack: x, notice: 20s}";
        assertThat(of(cached, spot, model, DECOMMISSION, MOVE_DATA).jobs).endsWith("SUCCEEDED at 100000");
        assertThat(of(cached, spot, model, DECOMMISSION).jobs).endsWith("SUCCEEDED at 120000");
    }

    @Test
    void theExecutorsOfAnExcludedHostAreKilledAndReplacedElsewhereUntilItIsForgiven() {
        Chronicle chronicle = of(
                CLUSTER + """
                        rdds: {work: {partitions: 4, compute: 10s}}
                        jobs: [{rdd: work, count: 2, every: 3h}]
                        """,
                "{at: 1s, failTask: {executor: 0}}, {at: 2h, killHost: b}",
                "cluster.cores=2",
                "spark.executor.instances=4",
                "spark.excludeOnFailure.enabled=true",
                "spark.excludeOnFailure.killExcludedExecutors=true",
                "spark.excludeOnFailure.application.maxFailedTasksPerExecutor=1",
                "spark.excludeOnFailure.application.maxFailedExecutorsPerNode=1");
        assertThat(chronicle.count("work", FAILED)).isOne();
        assertThat(chronicle.places()).isEqualTo("0@ax1 1@bx1 2@cx1 3@ax1 4@bx1 5@cx1 6@ax1 7@ax1");
        assertThat(chronicle.departures()).containsExactly("0 at 20000", "1 at 7200000", "3 at 20000", "4 at 7200000");
    }

    @Test
    void theMasterGivesUpOnAnApplicationWhoseLastExecutorKeepsDying() {
        String crashes = "{killExecutor: random, every: 1s, count: 3}";
        String one = "spark.cores.max=1";
        assertThat(of(LONG, crashes, STANDALONE, one, "spark.deploy.maxExecutorRetries=1").jobs)
                .singleElement()
                .asString()
                .startsWith("FAILED at 1000 the master removed the application");
        assertThat(of(LONG, crashes, STANDALONE, one, "spark.deploy.maxExecutorRetries=2").jobs)
                .as("each start clears the count")
                .containsExactly("SUCCEEDED at 3003000");
    }

    @Test
    void withoutAMasterALossIsNoticedLateAndRepairedAfterRecovery() {
        String outage = "{at: 10s, killMaster: true, replace: 30s}, ";
        Chronicle chronicle = of(LONG, outage + "{at: 20s, killExecutor: 1}", STANDALONE, RECOVERY);
        assertThat(chronicle.departures()).containsExactly("1 at 25000");
        assertThat(chronicle.joins()).containsExactly(0L, 0L, 0L, 40_000L);
        assertThat(of(LONG, outage + "{at: 20s, killHost: b, replace: 1s}", STANDALONE, RECOVERY)
                        .joins())
                .as("the new master waits for a worker that cannot answer")
                .containsExactly(0L, 0L, 0L, 100_000L);
    }

    @Test
    void aMasterThatStoresNothingLeavesItsApplicationsWithoutExecutors() {
        Chronicle chronicle = of(LONG, "{at: 10s, killMaster: true, replace: 30s}", STANDALONE);
        assertThat(chronicle.departures()).hasSize(3).allMatch(departure -> departure.endsWith(" at 40000"));
        assertThat(chronicle.jobs).singleElement().asString().contains("STALLED", "spark.deploy.recoveryMode is NONE");
    }

    @Test
    void aDriverTriesThreeTimesToReachAMaster() {
        String late = CLUSTER + """
                rdds: {work: {partitions: 1, compute: 1s}}
                apps: [{name: late, at: 10s, jobs: [{rdd: work}]}]
                """;
        assertThat(of(late, "{killMaster: true, replace: 45s}", STANDALONE).jobs)
                .containsExactly("SUCCEEDED at 51000");
        assertThat(of(late, "{killMaster: true, replace: 55s}", STANDALONE).jobs)
                .containsExactly("FAILED at 70000 no master answered its driver");
    }

    @Test
    void aKillComesBeforeTheNextNoticeOfTheSameInstant() {
        Chronicle chronicle = Chronicle.of("""
                cluster: {hosts: [{name: a, cores: 1}, {name: b, cores: 1}]}
                rdds: {work: {partitions: 1, compute: 1min}}
                jobs: [{rdd: work}]
                events: [{killHost: a, every: 1s, notice: 1s, replace: 0s, count: 3}]
                """);
        assertThat(chronicle.departures()).containsExactly("0 at 1000", "2 at 2000", "3 at 3000");
    }
}
