package loiter.cluster.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import loiter.input.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
    private static final String CLUSTER = """
            cluster:
              hosts:
                - {name: a, cores: 4, memory: 16g}
                - {name: b, cores: 6, memory: 4g}
                - {name: c, cores: 4, memory: 8g}
                - {name: store, cores: 0}
            rdds: {work: {partitions: 14, compute: 10s}}
            """;
    private static final String ONE_JOB = CLUSTER + "jobs: [{rdd: work}]\n";
    private static final String TWO_APPS = CLUSTER + """
            apps:
              - {name: first, jobs: [{rdd: work}]}
              - {name: second, at: 2s, jobs: [{rdd: work}]}
            """;
    private static final String STANDALONE = "cluster.manager=standalone";

    private static Chronicle under(String manager, String keys) {
        return Chronicle.of(
                ONE_JOB,
                Stream.concat(
                                Stream.of("cluster.manager=" + manager),
                                Stream.of(keys.split(" ", -1)).map(key -> "spark." + key))
                        .toArray(String[]::new));
    }

    @Test
    void withNoKeysOneExecutorFillsEachHost() {
        Chronicle chronicle = Chronicle.of(ONE_JOB);
        assertThat(chronicle.places()).isEqualTo("0@ax4 1@bx6 2@cx4");
        assertThat(chronicle.stays).map(stay -> stay.info().memory() >> 30).containsExactly(16L, 4L, 8L);
        assertThat(Chronicle.of(ONE_JOB, STANDALONE).places()).isEqualTo("0@bx6 1@cx4 2@ax4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cores.max=7                                                  | 0@bx3 1@cx2 2@ax2
            deploy.defaultCores=2                                        | 0@bx1 1@cx1
            cores.max=7 deploy.spreadOut=false                           | 0@bx6 1@cx1
            executor.cores=3                                             | 0@bx3 1@bx3 2@cx3 3@ax3
            executor.cores=2 cores.max=9                                 | 0@bx2 1@bx2 2@cx2 3@ax2
            executor.cores=2 cores.max=9 deploy.spreadOutApps=false      | 0@bx2 1@bx2 2@bx2 3@cx2
            executor.cores=2 executor.memory=4g                          | 0@bx2 1@cx2 2@cx2 3@ax2 4@ax2
            executor.memory=5g                                           | 0@cx4 1@ax4
            cores.max=3 deploy.workerSelectionPolicy=CORES_FREE_ASC      | 0@ax1 1@cx1 2@bx1
            cores.max=3 deploy.workerSelectionPolicy=MEMORY_FREE_ASC     | 0@bx1 1@cx1 2@ax1
            cores.max=3 deploy.workerSelectionPolicy=MEMORY_FREE_DESC    | 0@ax1 1@cx1 2@bx1
            cores.max=3 deploy.workerSelectionPolicy=WORKER_ID           | 0@ax1 1@bx1 2@cx1
            """)
    void theStandaloneMasterDealsOutCores(String keys, String places) {
        assertThat(under("standalone", keys).places()).isEqualTo(places);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            executor.instances=4                                           | 0@ax1 1@bx1 2@cx1 3@ax1
            executor.cores=3                                               | 0@ax3 1@bx3 2@cx3 3@bx3
            executor.cores=2 executor.memory=4g                            | 0@ax2 1@cx2 2@ax2
            executor.cores=2 executor.memory=4g executor.memoryOverhead=0  | 0@ax2 1@bx2 2@cx2 3@ax2 4@cx2
            executor.cores=2 executor.memory=1800m                         | 0@ax2 1@bx2 2@cx2 3@ax2 4@cx2
            executor.memory=4g executor.memoryOverheadFactor=1.5           | 0@ax1
            """)
    void containersAreSizedByTheirKeysAndSpread(String keys, String places) {
        assertThat(under("yarn", keys).places()).isEqualTo(places);
        assertThat(under("kubernetes", keys).places()).isEqualTo(places);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yarn       | executor.memory=15g           | needs 1 core and 16896m of memory, overhead included
            standalone | executor.cores=7              | no host has room for an executor, which needs 7 cores and 1g
            standalone | executor.cores=4 cores.max=3  | spark.cores.max is below spark.executor.cores
            yarn       | executor.instances=0          | it asks for no executor
            yarn       | executor.memory=1g task.cpus=2 | no executor has the cores that spark.task.cpus asks for
            """)
    void aJobThatCanGetNoExecutorSaysWhy(String manager, String keys, String reason) {
        assertThat(under(manager, keys).jobs)
                .singleElement()
                .asString()
                .startsWith("STALLED")
                .contains(reason);
    }

    @Test
    void askingForMoreExecutorsThanFitGetsAWarning() {
        String asking = ONE_JOB + "spark: {spark.executor.memory: 3g, spark.executor.instances: N}";
        assertThat(Input.parse("test.yaml", asking.replace("N}", "7}")).warnings())
                .isEmpty();
        assertThat(Input.parse("test.yaml", asking.replace("N}", "8}")).warnings())
                .singleElement()
                .asString()
                .contains("asks for 8, but the hosts have room for 7; each needs 1 core and 3456m");
    }

    @Test
    void aLaterApplicationWaitsForTheRoomThatAnEarlierOneHolds() {
        Chronicle chronicle = Chronicle.of(TWO_APPS, STANDALONE);
        assertThat(chronicle.submissions).containsExactly(0L, 2000L);
        assertThat(chronicle.jobs).containsExactly("SUCCEEDED at 10000", "SUCCEEDED at 20000");
    }

    @Test
    void whatOneApplicationLeavesGoesToTheNextWhichGrowsLater() {
        Chronicle chronicle =
                Chronicle.of(TWO_APPS, STANDALONE, "apps.first.spark.cores.max=12", "rdds.work.partitions=24");
        assertThat(chronicle.places()).isEqualTo("0@bx4 1@cx4 2@ax4 0@bx2 1@cx4 2@bx4 3@ax4");
        assertThat(chronicle.joins()).containsExactly(0L, 0L, 0L, 2000L, 20_000L, 20_000L, 20_000L);
    }

    @Test
    void aHostThatJoinsGetsAnExecutorAfterTheStartUpTime() {
        Chronicle chronicle = Chronicle.of(ONE_JOB, STANDALONE, "cluster.hosts.a.at=4s", "cluster.startup=1500ms");
        assertThat(chronicle.joins()).containsExactly(1500L, 1500L, 5500L);
    }

    @Test
    void theFirstJobWaitsForMostOfTheExecutors() {
        String slow = "cluster.startup=[1010ms, 2020ms, 3030ms, 4040ms, 50s]";
        String five = "spark.executor.instances=5";
        String ratio = "spark.scheduler.minRegisteredResourcesRatio=";
        assertThat(Chronicle.of(ONE_JOB, slow, five).submissions).containsExactly(4100L);
        assertThat(Chronicle.of(ONE_JOB, slow, five, ratio + 1).submissions).containsExactly(30_000L);
        assertThat(Chronicle.of(ONE_JOB, slow).submissions).containsExactly(3100L);
        assertThat(Chronicle.of(ONE_JOB, slow, STANDALONE).submissions).containsExactly(0L);
        assertThat(Chronicle.of(ONE_JOB, slow, STANDALONE, "spark.cores.max=6", ratio + 0.5).submissions)
                .containsExactly(2100L);
        assertThat(Chronicle.of(ONE_JOB, "spark.executor.instances=99").submissions)
                .as("with no start-up time, none is on its way")
                .containsExactly(0L);
    }

    @Test
    void pinnedExecutorsJoinTheirApplicationsAndAreNeitherAllocatedNorRelaunched() {
        Chronicle chronicle = Chronicle.of(
                TWO_APPS,
                "cluster.executors=[{id: x, host: a}, {id: y, host: a, app: second}, {id: z, host: b, cores: 3, at: 1s}]",
                "events=[{at: 5s, killExecutor: z}]",
                "spark.dynamicAllocation.enabled=true",
                "spark.dynamicAllocation.executorIdleTimeout=0s");
        assertThat(chronicle.places()).isEqualTo("x@ax4 z@bx3 y@ax4");
        assertThat(chronicle.joins()).containsExactly(0L, 1000L, 2000L);
        assertThat(chronicle.departures()).containsExactly("z at 5000");
    }

    @Test
    void eachHostCostsItsPriceForAsLongAsItIsThere() {
        String priced = """
                cluster:
                  cores: 1
                  hosts: [{name: a, price: 1}, {name: spot, price: 10, at: 1h}, {name: free}]
                rdds: {work: {partitions: 1, compute: 4h}}
                jobs: [{rdd: work}]
                model: {offerOrder: fixed}
                """;
        assertThat(Chronicle.of(priced).cost).isEqualTo(4 + 3 * 10);
        assertThat(Chronicle.of(priced + "events: [{at: 2h, killHost: spot, replace: 90min}]").cost)
                .isEqualTo(4 + 1.5 * 10);
        assertThat(Chronicle.of(ONE_JOB).cost).isNaN();
    }
}
