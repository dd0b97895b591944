package loiter.policy.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import loiter.Loiter;
import loiter.cluster.Application;
import loiter.event.Listener;
import loiter.event.TaskInfo;
import loiter.policy.Policy;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import loiter.simulation.StandardParts;
import org.junit.jupiter.api.Test;

/** The conformance tests hold small clusters with fixed offers to Spark. These hold large, shuffled ones to plain loops. */
class DelayShortcutsTest {
    private static final String SCENARIO = """
            cluster: {racks: 6, hostsPerRack: 3, cores: 2}
            spark: {spark.speculation: true, spark.speculation.quantile: 0.5, spark.speculation.multiplier: 1.2}
            datasets:
              even: {blocks: 300, replication: 2}
              hot: {blocks: 60, replication: 1, hot: {hosts: [r0h0, r1h1], share: 0.9}}
            rdds:
              cached: {read: even, cache: true, compute: {lognormal: {median: 1s, p95: 5s}}}
              again: {narrow: cached, compute: {uniform: [100ms, 3s]}}
              skewed: {read: hot, compute: {uniform: [500ms, 4s]}}
              plain: {partitions: 9, compute: 700ms}
              mixed: {union: [again, skewed, plain]}
              reduced: {shuffle: mixed, partitions: 12, compute: 1s}
            jobs:
              - {rdd: cached}
              - {rdd: again, blocks: {choice: [1, 5, 40]}, count: 8, every: {exponential: 2s}}
              - {rdd: skewed, at: 3s}
              - {rdd: reduced, blocks: 12, count: 4, every: {exponential: 4s}}
            events:
              - {killExecutor: random, every: {exponential: 6s}, count: 2}
              - {failTask: random, every: {exponential: 2s}, count: 6}
            model: {slowdown: {RACK_LOCAL: 2, ANY: 3}}
            """;

    @Test
    void theShortcutsChangeNoLaunch() {
        for (int seed = 0; seed < 48; seed++) {
            Scenario scenario = Loiter.parse(SCENARIO)
                    .with("seed", "" + seed)
                    .with("cluster.hostsPerRack", List.of("2", "15", "70").get(seed % 3))
                    .with("spark.scheduler.mode", seed % 2 == 0 ? "FIFO" : "FAIR")
                    .with(
                            "spark.locality.wait",
                            List.of("0", "700ms", "3s", "1s").get(seed / 6 % 4))
                    .with("spark.locality.wait.legacyResetOnTaskLaunch", "" + (seed >= 24))
                    .input()
                    .scenario();
            assertLaunchesAsPlainLoops(scenario);
        }
    }

    @Test
    void jobsThatArriveAtOneInstantLaunchAsIfEverySetWereOfferedEachTime() {
        String burst = """
                cluster: {racks: 4, hostsPerRack: 6, cores: 3}
                datasets: {hot: {blocks: 90, replication: 1, hot: {hosts: [r0h0, r1h1], share: 0.95}}}
                rdds: {scan: {read: hot, compute: {choice: [1s, 2s]}}}
                jobs:
                  - {name: a, rdd: scan, blocks: {choice: [1, 4, 9]}, count: 40, pool: a}
                  - {name: b, rdd: scan, blocks: 5, count: 60, pool: b, every: {choice: [0s, 0s, 0s, 0s, 1s]}}
                events: [{killExecutor: random, every: 3s, count: 3}]
                model: {slowdown: {RACK_LOCAL: 2, ANY: 3}, overhead: 0ms}
                """;
        for (int seed = 0; seed < 24; seed++) {
            assertLaunchesAsPlainLoops(Loiter.parse(burst)
                    .with("seed", "" + seed)
                    .with("spark.scheduler.mode", seed % 2 == 0 ? "FIFO" : "FAIR")
                    .with("spark.locality.wait.node", List.of("0", "1s", "3s").get(seed % 3))
                    .with("spark.locality.wait.legacyResetOnTaskLaunch", "" + (seed >= 12))
                    .input()
                    .scenario());
        }
    }

    private static void assertLaunchesAsPlainLoops(Scenario scenario) {
        StandardParts literal = new StandardParts() {
            @Override
            protected Policy policy(Application app) {
                return new LiteralDelay(app.spec().spark());
            }
        };
        assertThat(launches(scenario, new StandardParts()))
                .as("seed %d", scenario.seed())
                .hasSizeGreaterThan(400)
                .isEqualTo(launches(scenario, literal));
    }

    private static List<String> launches(Scenario scenario, StandardParts parts) {
        List<String> launches = new ArrayList<>();
        Simulation.run(scenario, parts, new Listener() {
            @Override
            public void taskStarted(long now, TaskInfo task) {
                launches.add(now + " " + task.stage().stage().id() + "/" + task.partition() + " on "
                        + task.executor().id() + " " + task.locality());
            }
        });
        return launches;
    }
}
