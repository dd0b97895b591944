package loiter.policy.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.Loiter;
import loiter.experiment.Options;
import loiter.metrics.Metric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdaptiveTest {
    /** Each job needs three waves on the two hosts that hold the data, or one on all. */
    private static final String HOT_HOSTS = """
            cluster: {racks: 1, hostsPerRack: 10, cores: 4}
            datasets: {d: {blocks: 24, replication: 1, hosts: [r0h0, r0h1]}}
            rdds: {scan: {read: d, compute: {uniform: [4s, 6s]}}}
            jobs: [{name: early, rdd: scan, count: 100, after: early}, {name: late, rdd: scan, after: early}]
            """;

    @Test
    void itLearnsWhetherToWait() {
        String cheap = HOT_HOSTS + "model: {slowdown: {RACK_LOCAL: 1.1}}";
        String dear = HOT_HOSTS + "model: {slowdown: {RACK_LOCAL: 8}}";
        assertThat(Launches.under("adaptive", cheap).localShare("late")).isLessThan(0.4);
        assertThat(Launches.under("adaptive", dear).localShare("late")).isEqualTo(1);
    }

    @Test
    void itEventuallyTriesAReadThatItsFirstGuessAdvisesAgainst() {
        Launches run =
                Launches.under("adaptive", HOT_HOSTS.replace("blocks: 24", "blocks: 9") + "model: {slowdown: {}}");
        assertThat(run.ofJob("early").subList(0, 90))
                .noneMatch(launch -> launch.level().isRemote());
        assertThat(run.localShare("late")).isLessThan(1);
    }

    @ParameterizedTest
    @CsvSource({
        "cluster.nic, 200Mbps",
        "cluster.nic, 10Gbps",
        "model.slowdown.RACK_LOCAL, 2",
        "model.slowdown.RACK_LOCAL, 8"
    })
    void untunedItMatchesTheBestWait(String key, String value) {
        Loiter loiter =
                Loiter.parse(HOT_HOSTS).with(key, value).with(Options.defaults().withSeeds(2));
        double best = loiter.sweep("spark.locality.wait=0,1s,3s,10s,30s").table().rows().stream()
                .mapToDouble(row -> row.mean(Metric.MEAN_JOB_MS))
                .min()
                .orElseThrow();
        assertThat(loiter.sweep("policy=adaptive").table().row("adaptive").mean(Metric.MEAN_JOB_MS))
                .isLessThan(1.05 * best);
    }

    /** Small jobs come one after another in eight streams, so one is always waiting. */
    @Test
    void noStreamOfSmallJobsStarvesALargeOne() {
        String streams = IntStream.range(0, 8)
                .mapToObj(i -> "{name: s" + i + ", rdd: small, count: 1000, after: s" + i + "}")
                .collect(Collectors.joining(", "));
        String yaml = """
                cluster: {racks: 1, hostsPerRack: 1, cores: 4}
                rdds: {small: {partitions: 2, compute: 1s}, large: {partitions: 20, compute: 1s}}
                jobs: [%s, {rdd: large, at: 10s}]
                """.formatted(streams);
        assertThat(Launches.under("shortest-first", yaml).lastOf("large")).isGreaterThan(3_000_000);
        // An equal share, a ninth of four slots, would give it ten times its 20 s of work in 450 s.
        assertThat(Launches.under("adaptive", yaml).lastOf("large")).isLessThan(10_000 + 460_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"adaptive", "shortest-first", "critical-path"})
    void poolsKeepTheirWeightsAndMinimumShares(String policy) {
        String yaml = """
                cluster: {racks: 2, hostsPerRack: 5, cores: 4}
                datasets: {d: {blocks: 4000}}
                spark: {spark.scheduler.mode: FAIR}
                pools: {heavy: %s, light: {}}
                rdds: {scan: {read: d, compute: {uniform: [1s, 3s]}}}
                jobs:
                  - {name: large, rdd: scan, pool: heavy}
                  - {name: small, rdd: scan, blocks: 100, count: 30, pool: light}
                """;
        for (String heavy : List.of("{weight: 3}", "{minShare: 30}")) {
            assertThat(Launches.under(policy, yaml.formatted(heavy)).all().subList(100, 2100))
                    .filteredOn(launch -> launch.job().equals("large"))
                    .hasSizeBetween(1420, 1580);
        }
    }
}
