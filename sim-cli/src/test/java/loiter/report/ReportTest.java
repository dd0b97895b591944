package loiter.report;

import static loiter.cli.Cli.loiter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import loiter.cli.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReportTest {
    static final String LARGE = """
            cluster: {racks: 20, hostsPerRack: 32, cores: 2}
            datasets: {d: {blocks: 60000, hosts: [r0h0, r1h0]}}
            rdds: {scan: {read: d, compute: {uniform: [1s, 3s]}}}
            jobs: [{name: scan, rdd: scan}]
            model: {slowdown: {RACK_LOCAL: 1, ANY: 1}}
            """;

    @TempDir
    Path folder;

    private String report(String yaml, Object... options) throws IOException {
        Path input = Files.writeString(folder.resolve("input.yaml"), yaml);
        Path out = folder.resolve("out");
        loiter(Stream.concat(Stream.of("run", input, "--out", out), Arrays.stream(options))
                        .toArray())
                .succeeds();
        return Files.readString(out.resolve("report.html"));
    }

    private static JsonNode data(String page) {
        return JsonMapper.shared()
                .readTree(page.lines()
                        .filter(line -> line.startsWith("{\"kind\""))
                        .findFirst()
                        .orElseThrow());
    }

    private static double sum(JsonNode numbers) {
        return numbers.valueStream().mapToDouble(JsonNode::asDouble).sum();
    }

    @Test
    void theSameInputGivesTheSameBytesOnAnyNumberOfThreads() throws IOException {
        assertThat(report(Cli.SCENARIO, "--threads", 1)).isEqualTo(report(Cli.SCENARIO, "--threads", 3));
    }

    @Test
    void itCarriesTheChartLibrarysNoticeAndNoSecret() throws IOException {
        assertThat(report(Cli.SCENARIO + "spark: {spark.hadoop.fs.s3a.secret.key: hunter2}"))
                .contains("The Apache Software Foundation", "Apache License")
                .doesNotContain("hunter2");
    }

    @Test
    void anExecutorLosesNoSlotToRounding() throws IOException {
        String yaml = """
                cluster: {racks: 1, hostsPerRack: 1, cores: 7}
                spark: {spark.task.cpus: 0.07}
                rdds: {work: {partitions: 100, compute: 1s}}
                jobs: [{rdd: work}]
                """;
        assertThat(data(report(yaml)).at("/timelines/0/executors/0/slots").asInt())
                .isEqualTo(100);
    }

    @Test
    void aSmallRunHasEveryTask() throws IOException {
        assertThat(data(report(Cli.SCENARIO)).at("/timelines/0/tasks")).hasSize(48);
    }

    @Test
    void aLargeRunLosesNoCoreTimeToItsSlices() throws IOException {
        JsonNode data = data(report(LARGE));
        JsonNode timeline = data.at("/timelines/0");
        double slice = timeline.get("sliceMillis").asDouble();
        double busy = 0;
        double waiting = 0;
        for (JsonNode group : timeline.get("groups")) {
            double coreMillis = 2
                    * group.get("executors").asInt()
                    * slice
                    / timeline.get("full").asDouble();
            for (int kind = 0; kind < 6; kind++) {
                busy += coreMillis * sum(group.at("/layers/" + kind));
            }
            waiting += coreMillis * sum(group.at("/layers/6"));
        }
        assertThat(timeline.get("groups").size()).isLessThanOrEqualTo(50);
        assertThat(busy).isCloseTo(data.at("/coreTime/0").asDouble(), withinPercentage(0.2));
        assertThat(waiting).isCloseTo(data.at("/coreTime/2").asDouble(), withinPercentage(0.5));
        assertThat(slice * sum(data.at("/load/cores/0"))).isCloseTo(busy, withinPercentage(0.2));
    }

    @Test
    void jsonRunsNoTrialsAndTheCommandForThemWorks() throws IOException {
        JsonNode finding = data(report(Cli.SCENARIO, "--json", "--set", "model.slowdown.ANY=1", "--seed", 4))
                .at("/findings/0");
        assertThat(finding.get("result").asString()).startsWith("Not simulated");
        String[] command = finding.get("command").asString().split(" ");
        assertThat(command)
                .containsSequence(
                        "--set", "model.slowdown.ANY=1", "--set", "seed=4", "--vary", "spark.locality.wait=0");
        loiter((Object[]) Arrays.copyOfRange(command, 1, command.length)).succeeds();
    }
}
