package loiter.input;

import static loiter.input.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import loiter.conf.InvalidValueException;
import loiter.conf.Key;
import loiter.conf.SparkKeys;
import loiter.conf.SparkVersion;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.scenario.InputException;
import loiter.simulation.Simulation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the rules about which settings cannot take effect to what the simulation does. */
class EffectsTest {
    private static final String BUSY = """
            cluster: {racks: 2, hostsPerRack: 3, cores: 4, memory: 4g}
            datasets:
              logs: {blocks: 60, replication: 2, hot: {hosts: r0h0, share: 0.8}}
            rdds:
              lines: {read: logs, compute: {lognormal: {median: 2s, p95: 9s}}, cache: MEMORY_ONLY_2}
              counts: {shuffle: lines, partitions: 30, compute: 3s}
            jobs:
              - {name: count, rdd: counts, count: 3, every: 80s}
              - {name: scan, rdd: lines, at: 2s, pool: etl}
            events:
              - {at: 4s, failTask: random, every: 1s, count: 6}
              - {at: 18s, killHost: r1h0}
              - {at: 90s, killExecutor: "1"}
            """;

    private static final List<String> VALUES =
            List.of("true", "false", "3", "0.3", "1500m", "0", "FAIR", "WORKER_ID", "ZOOKEEPER");
    private static final List<String> PATHS = List.of(
            "cluster.nic=1Gbps",
            "cluster.disk=9MB/s",
            "cluster.uplink=1Gbps",
            "cluster.cores=2",
            "cluster.startup=9s",
            "datasets.logs.blockSize=1g",
            "rdds.lines.size=1g",
            "pools.etl.minShare=9",
            "pools.other.weight=9",
            "jobs.scan.pool=default");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "seed=1",
                "cluster.manager=standalone",
                "cluster.manager=kubernetes ; cluster.startup=2s ; spark.scheduler.mode=FAIR ; spark.shuffle.service.enabled=true",
                "model.slowdown={RACK_LOCAL: 2, ANY: 3} ; cluster.manager=standalone ; spark.dynamicAllocation.enabled=true",
                "cluster.executors=[{host: r0h0}, {host: r0h1}, {host: r1h0}] ; spark.speculation=true",
                "cluster.executors=[{host: r0h0}, {host: r0h1}, {host: r1h0}] ; model.slowdown={} ; cluster.manager=standalone"
            })
    void aSettingThatIsCalledIneffectiveChangesNoResult(String state) {
        Input input = with(Samples.parse(BUSY), state);
        Summary unchanged = summary(input);
        Stream<String> sparkSettings = SparkKeys.all().stream()
                .flatMap(key -> VALUES.stream()
                        .filter(value -> accepts(key, value))
                        .limit(2)
                        .map(value -> key + "=" + value));
        List<String> ineffective = Stream.concat(PATHS.stream(), sparkSettings)
                .filter(setting -> isIneffective(input, setting))
                .toList();
        assertThat(ineffective).isNotEmpty();
        assertThat(ineffective.stream()
                        .filter(setting -> !summary(with(input, setting)).equals(unchanged)))
                .isEmpty();
    }

    private static boolean accepts(Key<?> key, String value) {
        try {
            key.parse(value, SparkVersion.LATEST);
            return true;
        } catch (InvalidValueException e) {
            return false;
        }
    }

    private static boolean isIneffective(Input input, String setting) {
        try {
            return with(input, setting).ineffectiveSettings().stream()
                    .anyMatch(problem -> setting.startsWith(problem.key() + "="));
        } catch (InputException e) {
            return false;
        }
    }

    private static Summary summary(Input input) {
        Summarizer summarizer = new Summarizer(null);
        Simulation.run(input.scenario(), summarizer);
        return summarizer.summary();
    }
}
