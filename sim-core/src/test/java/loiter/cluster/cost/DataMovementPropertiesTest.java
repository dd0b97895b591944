package loiter.cluster.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.regex.Pattern;
import loiter.Loiter;
import loiter.conf.StorageLevel;
import loiter.event.TaskOutcome;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import org.junit.jupiter.api.Test;

/** Random pipelines on small clusters, with too little memory and with faults that the data can survive. */
class DataMovementPropertiesTest {
    private static final int SEEDS = Integer.getInteger("loiter.seeds", 150);
    private static final long BLOCK_BYTES = 64 * Trace.MIB;
    private static final long DISK_BYTES_PER_MILLI = 200_000;

    private static final String PIPELINE = """
            name: random
            seed: SEED
            cluster: {racks: <1|2|3|18>, hostsPerRack: <4|7>, cores: <1|4>, memory: <1g|2g>, disk: 200MB/s,
                      nic: <1Gbps|10Gbps>, uplink: <1Gbps|40Gbps>}
            spark:
              spark.locality.wait: <0s|500ms|3s>
              spark.speculation: <true|false>
              spark.scheduler.mode: <FIFO|FAIR>
              spark.shuffle.service.enabled: <true|false>
              spark.shuffle.service.fetch.rdd.enabled: <true|false>
              spark.decommission.enabled: true
              spark.storage.decommission.enabled: <true|false>
              spark.task.maxFailures: 20
              spark.stage.maxConsecutiveAttempts: 20
            datasets:
              files: {blocks: <6|40>, blockSize: 64m}
              lake: {blocks: 9, blockSize: 64m, remote: {rate: 50MB/s, latency: 20ms}}
            rdds:
              scan: {read: files, compute: {exponential: 500ms}}
              pull: {read: lake, compute: 100MB/s, cache: <false|LEVEL>}
              kept: {narrow: scan, size: {uniform: [0, 200m]}, cache: LEVEL}
              both: {union: [kept, pull]}
              sums: {shuffle: both, partitions: <3|30>, skew: {exponential: 1}, compute: 200MB/s, cache: <false|LEVEL>}
              join: {shuffle: [sums, kept], partitions: 12, compute: {exponential: 1s}, result: <0|5m>}
            jobs:
              - {name: scan, rdd: scan}
              - {name: join, rdd: join, count: 3, every: <0s|4s|20s>}
              - {name: kept, rdd: kept, count: 4, every: 3s, blocks: 5}
              - {name: doomed, rdd: sums, at: 1s}
            events:
              - {at: TIME, killHost: r0h0, silent: <true|false>}
              - {at: TIME, killHost: r0h1, notice: <0s|2s>}
              - {at: TIME, killExecutor: "2"}
              - {at: TIME, failTask: {executor: "3"}}
              - {at: TIME, cancelJob: doomed}
              - {at: TIME, unpersist: kept}
            model: {jitter: {lognormal: {median: 1, p95: 2}}, freeRemote: <false|false|false|true>}
            """;

    private static Scenario scenario(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        StorageLevel[] levels = StorageLevel.values();
        String yaml = PIPELINE.replace("SEED", String.valueOf(seed));
        yaml = Pattern.compile("LEVEL").matcher(yaml).replaceAll(match -> levels[random.nextInt(levels.length)].name());
        yaml = Pattern.compile("TIME").matcher(yaml).replaceAll(match -> random.nextInt(3000) * 10 + "ms");
        yaml = Pattern.compile("<(.*?)>").matcher(yaml).replaceAll(match -> {
            String[] options = match.group(1).split("\\|", -1);
            return options[random.nextInt(options.length)];
        });
        return Loiter.parse(yaml).input().scenario();
    }

    private static Trace run(Scenario scenario) {
        Trace trace = new Trace();
        Simulation.run(scenario, trace);
        return trace;
    }

    @Test
    void everyJobEndsWellAndEveryByteIsAccountedFor() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Trace trace = run(scenario(seed));

            assertThat(trace.jobs)
                    .as("seed %d", seed)
                    .hasSize(9)
                    .allMatch(job -> job.matches("SUCCEEDED.*|CANCELLED.*"));
            assertThat(trace.tasks)
                    .as("seed %d", seed)
                    .allMatch(task -> task.remote() >= 0 && task.remote() <= task.input() + task.shuffleRead());
            assertThat(trace.of("scan"))
                    .as("seed %d", seed)
                    .allMatch(task -> task.input() <= (task.millis() + 1) * DISK_BYTES_PER_MILLI)
                    .allMatch(task -> task.outcome() != TaskOutcome.SUCCESS || task.input() == BLOCK_BYTES);
        }
    }

    @Test
    void theSameSeedGivesTheSameRun() {
        for (int seed = 0; seed < 10; seed++) {
            assertThat(run(scenario(seed)).tasks).isEqualTo(run(scenario(seed)).tasks);
        }
    }
}
