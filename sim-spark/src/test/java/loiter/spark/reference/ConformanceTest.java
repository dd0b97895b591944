package loiter.spark.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loiter.conf.Locality;
import loiter.event.TaskOutcome;
import loiter.input.Input;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Apache Spark and Loiter drive the same simulated cluster, and must agree on every launch. For more cases or other ones,
 * set the system properties {@code loiter.conformance.cases} and {@code loiter.conformance.seed}.
 */
class ConformanceTest {
    private static final int CASES = Integer.getInteger("loiter.conformance.cases", 400);
    private static final long FIRST_SEED = Long.getLong("loiter.conformance.seed", 1);

    private static Environment spark;

    @BeforeAll
    static void startSpark() {
        spark = new Environment();
    }

    @AfterAll
    static void stopSpark() {
        spark.close();
    }

    @Test
    void agreesOnRandomScenarios() {
        Set<String> covered = new TreeSet<>();
        List<String> differences = new ArrayList<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + CASES; seed++) {
            try {
                covered.addAll(agreed(RandomCase.yaml(seed)).features);
            } catch (AssertionError | RuntimeException e) {
                differences.add(
                        "seed " + seed + ": " + e + (differences.isEmpty() ? "\n" + RandomCase.yaml(seed) : ""));
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
        assertThat(covered)
                .containsAll(Stream.of(Locality.values()).map(Locality::name).toList())
                .containsAll(
                        Stream.of(TaskOutcome.values()).map(TaskOutcome::name).toList())
                .contains("copy", "job FAILED", "job CANCELLED");
    }

    @Test
    void agreesOnTheStories() throws IOException {
        try (Stream<Path> stories = Files.list(Path.of("../sim-core/src/test/resources/stories"))) {
            for (Path story : stories.toList()) {
                assertThat(agreed(Files.readString(story).split("----", 2)[0]).lines())
                        .isNotEmpty();
            }
        }
    }

    /** Stage ids pass 16, from where a small hash table would no longer list them in order. */
    @Test
    void wakesTheChildrenOfAStageByJobAndThenById() {
        String branches = IntStream.range(0, 20).mapToObj(i -> "b" + i).collect(Collectors.joining(", "));
        Decisions decisions = agreed(fanOut("""
                  all: {shuffle: [%s], partitions: 1}
                jobs: [{rdd: all}, {rdd: b3, at: 1ms}]
                spark: {spark.scheduler.mode: FAIR}
                pools: {default: {mode: FAIR}}
                """.replace("%s", branches)));
        assertThat(decisions.lines()).anyMatch(line -> line.contains("stage 20.0"));
    }

    /** Twenty readers fail to fetch at once, and each is resubmitted by the same timer. */
    @Test
    void resubmitsFailedStagesByJobAndThenById() {
        String branches = IntStream.range(0, 20).mapToObj(i -> "b" + i).collect(Collectors.joining(", "));
        Decisions decisions = agreed(fanOut("""
                  all: {shuffle: [%s], partitions: 1}
                jobs: [{rdd: all}, {rdd: b3, at: 1ms}]
                spark: {spark.scheduler.mode: FAIR, spark.locality.wait: 0}
                events: [{at: 1500ms, killExecutor: a}]
                """.replace("%s", branches)));
        assertThat(decisions.lines())
                .filteredOn(line -> line.endsWith("FETCH_FAILED"))
                .hasSizeGreaterThan(16);
    }

    private static String fanOut(String rest) {
        return """
                cluster:
                  hosts: [{name: h0, cores: 2}, {name: h1, cores: 2}]
                  executors: [{id: a, host: h0}, {id: b, host: h1}]
                model: {offerOrder: fixed, overhead: 0ms, slowdown: {ANY: 1}}
                rdds:
                  source: {partitions: 4, compute: 1s}
                  shared: {shuffle: source, partitions: 3}
                """
                + IntStream.range(0, 20)
                        .mapToObj(i -> "  b" + i + ": {narrow: shared, compute: " + (700 + i) + "ms}\n")
                        .collect(Collectors.joining())
                + rest;
    }

    private static Decisions agreed(String yaml) {
        Scenario scenario = Input.parse("case", yaml).scenario();
        Decisions bySpark = new Decisions();
        Decisions byLoiter = new Decisions();
        SparkSimulation.run(spark, scenario, bySpark);
        Simulation.run(scenario, byLoiter);
        Iterator<String> expected = bySpark.lines().iterator();
        Iterator<String> actual = byLoiter.lines().iterator();
        while (expected.hasNext() || actual.hasNext()) {
            String want = expected.hasNext() ? expected.next() : "nothing more";
            String got = actual.hasNext() ? actual.next() : "nothing more";
            if (!want.equals(got)) {
                fail("%n  Spark:  %s%n  Loiter: %s", want, got);
            }
        }
        return byLoiter;
    }
}
