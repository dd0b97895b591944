package loiter.policy.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The analysis of Zaharia et al., EuroSys 2010. */
class SkipCountTest {
    /** M = 100 hosts and S = 400 slots, kept full by tasks of T = 20 s on average. */
    private static Launches onAFullCluster(String dataset, String job, int maxSkips) {
        return Launches.under("{name: skip-count, maxSkips: " + maxSkips + "}", """
                cluster: {racks: 1, hostsPerRack: 100, cores: 4, hosts: [{name: store, rack: r0, cores: 0}]}
                datasets: {d: %s}
                spark: {spark.scheduler.mode: FAIR}
                rdds:
                  filler: {partitions: 45000, compute: {exponential: 20s}}
                  scan: {read: d, compute: 1s}
                jobs: [{rdd: filler}, {name: scan, rdd: scan, at: 1s, %s}]
                model: {slowdown: {}, overhead: 0ms}
                """.formatted(dataset, job));
    }

    /** The slot that it finally accepts is one more draw, so the chance is that of D + 1. */
    @ParameterizedTest
    @ValueSource(ints = {0, 10, 40})
    void aLaunchIsLocalWithTheChanceThatTheSkipsGive(int skips) {
        double share = onAFullCluster("{blocks: 5000, replication: 10}", "blocks: 1, count: 2000, every: 1s", skips)
                .localShare("scan");
        assertThat(share)
                .isGreaterThan(1 - StrictMath.pow(0.9, skips) - 0.01)
                .isCloseTo(1 - StrictMath.pow(0.9, skips + 1), within(0.03));
    }

    /** The paper's bound gives each task all D skips, but its algorithm gives none to a task that follows a remote one. */
    @Test
    void skipsOf23PercentOfTheHostsGiveJobsOf20TasksALocalityOf95Percent() {
        Launches run = onAFullCluster("{blocks: 5000}", "blocks: 20, count: 200, every: 10s", 23);
        List<Launches.Launch> withAllSkips = new ArrayList<>();
        Map<Long, Boolean> wasRemote = new HashMap<>();
        for (Launches.Launch launch : run.ofJob("scan")) {
            if (!Boolean.TRUE.equals(
                    wasRemote.put(launch.jobSubmitted(), launch.level().isRemote()))) {
                withAllSkips.add(launch);
            }
        }
        assertThat(new Launches(withAllSkips, run.summary()).localShare("scan")).isGreaterThan(0.95);

        double lastWasLocal = 1;
        double expected = 0;
        for (int left = 20; left > 0; left--) {
            double miss = StrictMath.pow(1 - left / 100.0, 3);
            lastWasLocal = 1 - lastWasLocal * StrictMath.pow(miss, 23 + 1) - (1 - lastWasLocal) * miss;
            expected += lastWasLocal / 20;
        }
        assertThat(run.localShare("scan")).isCloseTo(expected, within(0.015));
    }

    @Test
    void aJobWaitsOneFreedSlotForEachSkip() {
        double wait = onAFullCluster("{blocks: [[store]]}", "count: 200, every: 10s", 40).ofJob("scan").stream()
                .mapToLong(launch -> launch.time() - launch.jobSubmitted())
                .average()
                .orElseThrow();
        assertThat(wait).isCloseTo(41 * 20_000.0 / 400, within(100.0));
    }

    @Test
    void theRackComesFirstAndAnIdleClusterIsNotTakenForAStalledOne() {
        String yaml = """
                cluster: {hosts: [{name: store, rack: a, cores: 0}, {name: worker, rack: %s, cores: 1}]}
                datasets: {d: {blocks: [[store]]}}
                rdds: {scan: {read: d}}
                jobs: [{rdd: scan}]
                """;
        String policy = "{name: skip-count, maxSkips: 5, rackSkips: 300}";
        assertThat(Launches.under(policy, yaml.formatted("a")).lastOf("scan")).isBetween(3_000L, 5_000L);
        assertThat(Launches.under(policy, yaml.formatted("b")).lastOf("scan")).isBetween(280_000L, 305_000L);
    }
}
