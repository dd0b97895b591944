package loiter.eventlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import loiter.engine.Time;
import loiter.experiment.Basis;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "runs/iterative",
                "runs/sql",
                "runs/small-jobs",
                "formats/killed-executor",
                "formats/dynamic-allocation"
            })
    void importedScenarioRunsAsTheLogDoes(String name) {
        Path log = Logs.resource(name + ".zstd");
        Input imported = Input.parse("app.yaml", Input.importLog(log).toYaml());

        for (String setting : List.of("seed=1", "spark.scheduler.mode=FAIR", "spark.executor.instances=7")) {
            assertThat(Logs.run(imported, setting)).isEqualTo(Logs.run(Input.open(log), setting));
        }
    }

    @Test
    void importCopiesNoTextFromTheLog() throws IOException {
        String log = Logs.text("runs/small-jobs.zstd")
                .replace("\"Spark Properties\":{", """
                        "Spark Properties":{"spark.my.password":"secret","spark.speculation.quantile":"secret",\
                        "spark.scheduler.allocation.file":"/home/secret/pools.xml",""")
                .replace("\"Properties\":{", "\"Properties\":{\"spark.jobGroup.id\":\"secret\",")
                .replace("127.0.0.12", "secret-laptop")
                .replace("\"Executor ID\":\"1\"", "\"Executor ID\":\"secret\"")
                .replaceAll(
                        "(\"(App Name|App ID|User|Name|Stage Name|spark.job.description|spark.scheduler.pool)\":\")",
                        "$1secret");
        Path file = Logs.save(folder.resolve("secret").resolve("app"), log);

        assertThat(Input.importLog(file).toYaml()).contains("pool-6", "group-1").doesNotContain("secret");
        assertThat(Input.open(file).scenario().apps().get(0).jobs().get(1).pool())
                .startsWith("secret");
    }

    @Test
    void logServesAsBase() throws IOException {
        Files.copy(Logs.resource("runs/hot.zstd"), folder.resolve("app.zstd"));
        Input input = Input.open(
                Logs.save(folder.resolve("what-if.yaml"), "base: app.zstd\nspark: {spark.locality.wait: 0s}"));

        assertThat(Logs.makespan(input)).isLessThan(16_000);
        assertThat(Basis.of(input).orElseThrow().replayError()).isBetween(-0.02, 0.02);
    }

    @Test
    void mapStageJobsAndTheirReadersShareOneShuffle() {
        Summary replay = Logs.run(Input.open(Logs.resource("runs/sql.zstd")));

        assertThat(replay.get(Metric.STAGES)).isEqualTo(10);
        assertThat(replay.get(Metric.TASKS)).isEqualTo(185);
    }

    @Test
    void laterPassesFindThePartitionsCached() {
        assertThat(Logs.run(Input.open(Logs.resource("runs/iterative.zstd"))).get(Metric.CACHE_HITS))
                .isEqualTo(6 * 36);
    }

    @Test
    void lostPartitionCostsWhatItTookToCompute() throws IOException {
        Input original = Input.parse("passes.yaml", """
                cluster: {hosts: [{name: a}, {name: b}], executors: [{host: a, cores: 4}, {host: b, cores: 4}]}
                rdds:
                  points: {partitions: 4, compute: 20s, cache: true}
                  pass: {narrow: points, compute: 1s}
                jobs: [{rdd: pass, count: 3, after: pass, delay: 5s}]
                model: {slowdown: {}, overhead: 0s}
                """);
        Input log = Input.open(Logs.record(folder.resolve("app"), original));
        String loss = "events=[{at: 24s, killExecutor: '1'}]";

        assertThat(Logs.makespan(original, loss)).isEqualTo(53_000);
        assertThat(Logs.makespan(log, loss)).isCloseTo(53_000, withinPercentage(3));
    }

    private static final String SCAN = """
            cluster: {manager: standalone, racks: 1, hostsPerRack: 4, cores: 2}
            datasets: {logs: {blocks: 96, replication: 2}}
            rdds:
              lines: {read: logs, compute: {uniform: [1900ms, 2100ms]}, size: 1m, stage: {firstWave: 3s, planning: 400ms}}
              counts: {shuffle: [lines], partitions: 16, compute: 1s, stage: {failures: {3: [200ms]}}}
            jobs:
              - {name: first, rdd: counts, at: 1s}
              - {name: second, rdd: counts, after: first, delay: 2s, partitions: [0, 1]}
            model: {slowdown: {}, overhead: 0s}
            """;

    @Test
    void importOfAnExportedRunGivesBackTheRun() throws IOException {
        Input original = Input.parse("scan.yaml", SCAN);
        Summary run = Logs.run(original);

        Basis basis = Basis.of(Input.open(Logs.record(folder.resolve("app"), original)))
                .orElseThrow();

        for (Metric metric : List.of(Metric.MAKESPAN_MS, Metric.JOBS, Metric.STAGES, Metric.TASKS, Metric.NODE_LOCAL)) {
            assertThat(basis.recorded().get(metric)).as(metric.column()).isEqualTo(run.get(metric));
        }
        assertThat(basis.replayed().get(Metric.TASKS)).isEqualTo(run.get(Metric.TASKS));
        assertThat(basis.replayError()).isBetween(-0.05, 0.05);
    }

    @Test
    void firstWaveFollowsTheSlotsThroughResize() throws IOException {
        Input original = Input.parse("scan.yaml", SCAN);
        Input log = Input.open(Logs.record(folder.resolve("app"), original));

        assertThat(Logs.makespan(log, "spark.executor.instances=16"))
                .isCloseTo(Logs.makespan(original, "cluster.hostsPerRack=16"), withinPercentage(15));
        assertThat(log.scenario().rdds())
                .anySatisfy(rdd -> assertThat(rdd.stage().firstWave()).isCloseTo(3 * Time.SECOND, withinPercentage(5)));
    }
}
