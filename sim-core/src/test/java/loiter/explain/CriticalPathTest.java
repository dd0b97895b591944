package loiter.explain;

import static loiter.explain.Explained.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import loiter.explain.CriticalPath.Step;
import loiter.metrics.Metric;
import org.junit.jupiter.api.Test;

class CriticalPathTest {
    private static final String DIAMOND = """
            cluster: {racks: 1, hostsPerRack: 6, cores: 2}
            spark: {spark.shuffle.reduceLocality.enabled: false}
            rdds:
              quick: {partitions: 2, compute: 1s}
              slow: {partitions: 3, compute: [1s, 9s, 1s]}
              join: {shuffle: [quick, slow], partitions: 48, compute: 1s}
              tail: {partitions: 1, compute: 2s}
            jobs:
              - {name: join, rdd: join}
              - {name: tail, rdd: tail, after: join, delay: 5s}
            model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, overhead: 0ms}
            """;

    @Test
    void followsTheParentThatEndedLastAndTheJobsThatWereAwaited() {
        assertThat(run(DIAMOND).explanation().criticalPath().steps())
                .extracting(Step::from, Step::to, Step::bound)
                .containsExactly(
                        tuple(0L, 9000L, Bound.LONG_TASK),
                        tuple(9000L, 13_000L, Bound.CORES),
                        tuple(13_000L, 18_000L, Bound.SUBMISSION),
                        tuple(18_000L, 20_000L, Bound.TASK_TIME));
    }

    @Test
    void aJobThatWasDueLaterAnywayStartsThePath() {
        assertThat(run(DIAMOND, "jobs.tail.at=1min")
                        .explanation()
                        .criticalPath()
                        .steps())
                .extracting(Step::label, Step::millis)
                .containsExactly(tuple("until job tail", 60_000.0), tuple("stage 3 (tail)", 2000.0));
    }

    @Test
    void theCopiesOfARepeatedJobShareAStep() {
        CriticalPath path = run(DIAMOND, "jobs.tail.count=50", "jobs.tail.after=[join, tail]")
                .explanation()
                .criticalPath();
        assertThat(path.steps()).map(Step::times).containsExactly(1, 1, 50, 50);
        assertThat(path.describeRest(path.longest(2))).isEqualTo("Not shown: 2 shorter steps, 13.0 s in all.");
    }

    @Test
    void oneWaitingTaskBoundsAStageThatHasCoresToSpare() {
        Step step = run("""
                        cluster: {hosts: [{name: a, cores: 4}, {name: b, cores: 8}]}
                        datasets: {d: {blocks: [[a], [a], [a], [a], [a]]}}
                        spark: {spark.locality.wait: 1min}
                        rdds: {scan: {read: d, compute: 10s}}
                        jobs: [{name: scan, rdd: scan}]
                        model: {slowdown: {ANY: 1}, overhead: 0ms}
                        """).explanation().criticalPath().steps().get(0);
        assertThat(step.spent()).isEqualTo(new TimeSpent(0, 10_000, 10_000, 0, 0, 0));
        assertThat(step.bound()).isEqualTo(Bound.LOCALITY_WAIT);
    }

    @Test
    void theStepsAddUpToTheMakespanAndEveryFindingHasWords() {
        for (int seed = 0; seed < 150; seed++) {
            Explained run = run(drawn(new Random(seed)), "seed=" + seed);
            CriticalPath path = run.explanation().criticalPath();
            assertThat(path.millis())
                    .as("seed %d", seed)
                    .isCloseTo(run.summary().get(Metric.MAKESPAN_MS), within(0.01));
            assertThat(run.explanation().findings()).hasSizeLessThanOrEqualTo(3);
            for (Finding finding : run.explanation().findings()) {
                // A dash is how a figure that is missing would be printed.
                assertThat(finding.evidence())
                        .as("seed %d", seed)
                        .doesNotContain(" - ", " -,", " -.", "  ", " 0 tasks");
            }
        }
    }

    /** Jobs that share stages and overlap, with faults, cancellation and speculation. */
    private static String drawn(Random random) {
        List<String> events = List.of(
                "killHost: r0h0",
                "killExecutor: random",
                "failTask: random",
                "cancelJob: a",
                "killRack: r0",
                "cancelAll: true");
        return String.format(
                Locale.ROOT,
                """
                cluster: {racks: %d, hostsPerRack: %d, cores: 2, startup: %ds}
                spark: {spark.locality.wait: %ds, spark.scheduler.mode: %s, spark.speculation: %b, spark.dynamicAllocation.enabled: %b}
                datasets: {d: {blocks: %d, replication: 1}}
                rdds:
                  lines: {read: d, compute: {exponential: 2s}, cache: %b, size: 4m}
                  left: {shuffle: lines, partitions: %d, compute: {exponential: 1s}}
                  right: {shuffle: [left, lines], partitions: 6, compute: 1s}
                jobs:
                  - {name: a, rdd: left, at: %ds}
                  - {name: b, rdd: right, at: %ds, count: 2, every: 3s}
                  - {name: c, rdd: lines, after: [a, b], delay: {uniform: [0s, 2s]}}
                events: [{at: %ds, %s}]
                """,
                1 + random.nextInt(2),
                1 + random.nextInt(4),
                random.nextInt(3),
                random.nextInt(5),
                random.nextBoolean() ? "FAIR" : "FIFO",
                random.nextBoolean(),
                random.nextInt(4) == 0,
                1 + random.nextInt(30),
                random.nextBoolean(),
                1 + random.nextInt(20),
                random.nextInt(4),
                random.nextInt(4),
                random.nextInt(25),
                events.get(random.nextInt(events.size())));
    }

    @Test
    void planningIsTheDriversTimeAndNoFailure() {
        assertThat(run(DIAMOND, "rdds.join.stage.planning=2s", "rdds.tail.stage.planning=1s")
                        .explanation()
                        .criticalPath()
                        .steps())
                .extracting(Step::reason, Step::millis)
                .contains(
                        tuple("the driver, before it offers the next stage's tasks", 2000.0),
                        tuple("the driver, before it offers the first tasks", 1000.0));
    }
}
