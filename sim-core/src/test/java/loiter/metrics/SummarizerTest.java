package loiter.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loiter.metrics.Metric.HELD_CORE_MS;
import static loiter.metrics.Metric.IDLE_LOCALITY_CORE_MS;
import static loiter.metrics.Metric.IDLE_NO_WORK_CORE_MS;
import static loiter.metrics.Metric.USEFUL_CORE_MS;
import static loiter.metrics.Metric.WASTED_CORE_MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import loiter.event.JobOutcome;
import loiter.input.Input;
import loiter.simulation.Simulation;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SummarizerTest {
    /** Host a runs one task from 0 to 10 s. Host b idles for the 3 s wait, then runs the other until 13 s. */
    private static final String ONE_WAIT = """
            name: one-wait
            cluster: {hosts: [{name: a, rack: r, cores: 1}, {name: b, rack: r, cores: 1}]}
            datasets: {d: {blocks: [[a], [a]]}}
            rdds: {scan: {read: d, compute: 10s}}
            jobs: [{name: "=scan", rdd: scan}]
            model: {slowdown: {ANY: 1}, overhead: 0ms, offerOrder: fixed}
            """;

    private static final String QUEUE = """
            name: queue
            cluster: {hosts: [{name: a, cores: 1}]}
            rdds: {one: {partitions: 1, compute: 1s}}
            jobs: [{name: q, rdd: one, count: 200, group: g}]
            model: {slowdown: {ANY: 1}, overhead: 0ms}
            """;

    private static Summary run(String yaml) {
        Summarizer summarizer = new Summarizer(Breakdown.GROUP);
        Simulation.run(Input.parse("test.yaml", yaml).scenario(), summarizer);
        return summarizer.summary();
    }

    private static List<String> lines(Function<OutputStream, RunTable> kind) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RunTable table = kind.apply(out)) {
            Simulation.run(Input.parse("test.yaml", ONE_WAIT).scenario(), table);
        }
        return out.toString(UTF_8).lines().toList();
    }

    @Test
    void coreTimeGoesWhereTheWaitSendsIt() {
        Summary summary = run(ONE_WAIT);
        assertThat(Stream.of(HELD_CORE_MS, USEFUL_CORE_MS, WASTED_CORE_MS, IDLE_LOCALITY_CORE_MS, IDLE_NO_WORK_CORE_MS)
                        .map(summary::get))
                .containsExactly(26_000.0, 20_000.0, 0.0, 3000.0, 3000.0);
        assertThat(summary.get(Metric.LOCAL_SHARE)).isEqualTo(0.5);
        assertThat(summary.get(Metric.MEAN_SLOWDOWN)).isEqualTo(1.3);
        assertThat(summary.has(Metric.COST)).isFalse();
    }

    @Test
    void aCancelledJobWastesItsTimeAndHasNoJobTime() {
        Summary summary = run(ONE_WAIT + "events: [{at: 5s, cancelAll: true}]");
        assertThat(summary.get(USEFUL_CORE_MS)).isZero();
        assertThat(summary.get(WASTED_CORE_MS)).isEqualTo(7000);
        assertThat(summary.has(Metric.MEAN_JOB_MS)).isFalse();
        assertThat(summary.problems()).map(Summary.Problem::outcome).containsExactly(JobOutcome.CANCELLED);
    }

    @Test
    void thePartsAddUpWithFractionsOfACore() {
        for (String cpus : List.of("0.3", "0.7", "0.333333333")) {
            Summary summary =
                    run(QUEUE.replace("1s", "{uniform: [1ms, 3s]}") + "spark: {spark.task.cpus: " + cpus + "}");
            assertThat(Stream.of(USEFUL_CORE_MS, WASTED_CORE_MS, IDLE_LOCALITY_CORE_MS, IDLE_NO_WORK_CORE_MS)
                            .mapToDouble(summary::get)
                            .sum())
                    .isEqualTo(summary.get(HELD_CORE_MS));
            assertThat(summary.get(IDLE_LOCALITY_CORE_MS)).isZero();
        }
    }

    @Test
    void percentilesAreByNearestRank() {
        Summary summary = run(QUEUE);
        assertThat(Stream.of(
                                Metric.MEAN_JOB_MS,
                                Metric.P50_JOB_MS,
                                Metric.P95_JOB_MS,
                                Metric.P99_JOB_MS,
                                Metric.MAX_SLOWDOWN)
                        .map(summary::get))
                .containsExactly(100_500.0, 100_000.0, 190_000.0, 198_000.0, 200.0);
        assertThat(summary.jobTimes()).hasSize(100).startsWith(2000, 4000).endsWith(200_000);
        Summary group = summary.parts(Breakdown.GROUP).get(0).summary();
        assertThat(Summary.PART_METRICS)
                .allSatisfy(metric -> assertThat(group.format(metric)).isEqualTo(summary.format(metric)));
    }

    @Test
    void theTablesTellTheSameStory() {
        assertThat(lines(RunTable::tasks))
                .hasSize(3)
                .last()
                .asString()
                .startsWith("1,0,0,0,1,0,1,b,RACK_LOCAL,false,3000,13000,success,");
        assertThat(lines(RunTable::jobs)).hasSize(2).last().asString().startsWith("0,'=scan,0,13000,succeeded,");
        assertThat(lines(RunTable::stages))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("0,0,0,scan,2,0,13000,succeeded,0,1,0,1,0,");
        assertThat(lines(RunTable::executors))
                .hasSize(3)
                .last()
                .asString()
                .startsWith("1,b,r,1,")
                .contains(",0,13000,1,10000,");
    }

    @Test
    void theJsonHasWholeNumbersAndLeavesOutWhatIsMissing() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new SummaryJson("a \"name\"", 1, run(ONE_WAIT), List.of("spark.ui.port"), Summary.of(Map.of(Metric.JOBS, 2.0)))
                .write(out);
        JsonNode json = new JsonMapper().readTree(out.toByteArray());
        assertThat(json.get("makespan_ms").toString()).isEqualTo("13000");
        assertThat(json.has("cost")).isFalse();
        assertThat(json.get("ignored").toString()).isEqualTo("[\"spark.ui.port\"]");
        assertThat(json.get("recorded").toString()).isEqualTo("{\"jobs\":2}");
    }
}
