package loiter.policy.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import loiter.Loiter;
import loiter.conf.Locality;
import loiter.event.JobOutcome;
import loiter.metrics.Metric;
import loiter.policy.builtin.Launches.Launch;
import loiter.registry.Policies;
import loiter.simulation.Checker;
import loiter.simulation.RandomScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BuiltInTest {
    /** The first block may go to either host, and the second to {@code a} only. */
    private static final String TWO_BLOCKS = """
            cluster: {cores: 1, hosts: [{name: a, rack: r}, {name: b, rack: r}]}
            datasets: {d: {blocks: [[a, b], [a]]}}
            rdds: {scan: {read: d, compute: 10s}}
            jobs: [{rdd: scan, at: 500ms}]
            model: {offerOrder: fixed}
            """;

    private static final String FAR_DATA = """
            cluster: {hosts: [{name: store, rack: a, cores: 0}, {name: worker, rack: b, cores: 4}]}
            datasets: {d: {blocks: 3, hosts: [store], replication: 1, blockSize: 1g}}
            rdds: {scan: {read: d, compute: 60s}}
            jobs: [{rdd: scan, at: 500ms}]
            """;

    static List<String> policies() {
        return Policies.names();
    }

    @ParameterizedTest
    @MethodSource("policies")
    void endsEveryJobWhateverTheFaultsAndSettings(String policy) {
        for (long seed = 0; seed < Long.getLong("loiter.cases", 60); seed++) {
            String yaml = RandomScenario.withFaults(1_000_000 + seed);
            try {
                Loiter loiter = Loiter.parse(yaml).with("policy", policy);
                Checker checker = new Checker(loiter.input().scenario());
                checker.checkEnd(loiter.run(checker));
                // Spark itself can leave a job waiting for ever.
                if (checker.endings().stream()
                        .noneMatch(ending -> ending.reason().contains("Spark takes to be running"))) {
                    assertThat(checker.endings()).noneMatch(ending -> ending.outcome() == JobOutcome.STALLED);
                }
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(e + "\nin:\n" + yaml, e);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("policies")
    void launchesSpeculativeCopies(String policy) {
        Launches run = Launches.under(policy, """
                cluster: {cores: 2, hosts: [{name: slow, slowness: 1000}, {name: quick, count: 3}]}
                datasets: {d: {blocks: 16, replication: 4}}
                spark: {spark.speculation: true, spark.speculation.quantile: 0.5}
                rdds: {scan: {read: d, compute: 1s}}
                jobs: [{rdd: scan}]
                """);
        assertThat(run.all()).filteredOn(Launch::speculative).isNotEmpty();
        assertThat(run.summary().get(Metric.MAKESPAN_MS)).isLessThan(20_000);
    }

    @ParameterizedTest
    @MethodSource("policies")
    void runsATaskElsewhereWhenItsOnlyHostExcludesIt(String policy) {
        Launches run = Launches.under(policy, """
                cluster: {cores: 2, hosts: [{name: a}, {name: b}]}
                datasets: {d: {blocks: [[a]]}}
                spark: {spark.excludeOnFailure.enabled: true}
                rdds: {scan: {read: d, compute: 2s}}
                jobs: [{rdd: scan}]
                events: [{at: 100ms, failTask: {executor: "0"}}]
                model: {offerOrder: fixed}
                """);
        assertThat(run.all()).map(Launch::host).containsExactly("a", "b");
        assertThat(run.summary().isHealthy()).isTrue();
    }

    @Test
    void noDelayTakesEachSlotAsItComes() {
        assertThat(Launches.under("no-delay", TWO_BLOCKS).all())
                .extracting(Launch::time, Launch::level)
                .containsExactly(tuple(500L, Locality.NODE_LOCAL), tuple(500L, Locality.RACK_LOCAL));
    }

    @Test
    void minCostFindsTheMatchingThatAQueueMisses() {
        assertThat(Launches.under("min-cost", TWO_BLOCKS).all())
                .extracting(Launch::time, Launch::level)
                .containsExactly(tuple(500L, Locality.NODE_LOCAL), tuple(500L, Locality.NODE_LOCAL));
    }

    @Test
    void minCostReadsRemotelyOnceWaitingHasCostAsMuch() {
        assertThat(Launches.under("min-cost", FAR_DATA).all()).map(Launch::time).containsExactly(4500L, 4500L, 4500L);
        assertThat(Launches.under("{name: min-cost, xi: 100}", FAR_DATA).lastOf("scan"))
                .isEqualTo(200_500);
    }

    @Test
    void minCostHoldsEachJobToAnEqualShare() {
        Launches run = Launches.under("min-cost", """
                cluster: {racks: 1, hostsPerRack: 2, cores: 4}
                rdds: {work: {partitions: 100, compute: {uniform: [1s, 2s]}}}
                jobs: [{name: first, rdd: work}, {name: second, rdd: work, at: 100ms}]
                """);
        assertThat(run.all().subList(8, 108))
                .filteredOn(launch -> launch.job().equals("second"))
                .hasSizeBetween(45, 58);
    }

    @Test
    void matchmakingMarksAHostAndThenGivesItOneRemoteTaskARound() {
        assertThat(Launches.under("matchmaking", FAR_DATA).all())
                .map(Launch::time)
                .containsExactly(1000L, 2000L, 3000L);
    }

    @Test
    void shortestFirstCountsTheStagesThatAreStillToCome() {
        Launches run = Launches.under("shortest-first", """
                cluster: {racks: 1, hostsPerRack: 1, cores: 1}
                rdds:
                  head: {partitions: 2, compute: 1s}
                  tail: {shuffle: head, partitions: 20, compute: 1s}
                  flat: {partitions: 10, compute: 1s}
                jobs: [{rdd: tail}, {rdd: flat}]
                """);
        assertThat(run.all().subList(1, 11)).allMatch(launch -> launch.job().equals("flat"));
    }

    @Test
    void criticalPathStartsTheLongerChain() {
        String yaml = """
                cluster: {racks: 1, hostsPerRack: 1, cores: 2}
                rdds:
                  wide: {partitions: 4, compute: 1s}
                  deep1: {partitions: 1, compute: 1s}
                  deep2: {shuffle: deep1, partitions: 1, compute: 1s}
                  deep3: {shuffle: deep2, partitions: 1, compute: 1s}
                  join: {shuffle: [wide, deep3], partitions: 1}
                jobs: [{rdd: join}]
                """;
        assertThat(Launches.under("delay", yaml).all().get(0).stage()).isEqualTo("wide");
        assertThat(Launches.under("critical-path", yaml).all().get(0).stage()).isEqualTo("deep1");
    }
}
