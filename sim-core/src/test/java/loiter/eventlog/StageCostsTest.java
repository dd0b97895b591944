package loiter.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import loiter.Typed;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.scenario.Model;
import org.junit.jupiter.api.Test;

/** The parts of a scenario that an import needs, as a person could write them. */
class StageCostsTest {
    private static Input scenario(String rdd, String more) {
        return Input.parse("test.yaml", """
                cluster:
                  manager: standalone
                  hosts: [{name: a, cores: 1}, {name: b, cores: 0}]
                  executors: [{id: one, host: a}]
                datasets: {data: {blocks: [[a], [b]]}}
                spark: {spark.locality.wait: 0s}
                rdds: {work: {read: data, compute: 1s, %s}}
                jobs: [{rdd: work}]
                model: {slowdown: {}, overhead: 0s, %s}
                """.formatted(rdd, more));
    }

    @Test
    void planningDelaysTheStageWithoutUsingACore() {
        Summary run = Logs.run(scenario("stage: {planning: 500ms}", ""));

        assertThat(run.get(Metric.MAKESPAN_MS)).isEqualTo(2500);
        assertThat(run.get(Metric.USEFUL_CORE_MS)).isEqualTo(2000);
    }

    @Test
    void onlyTheFirstTasksPayForWarmingUp() {
        assertThat(Logs.makespan(scenario("stage: {firstWave: 300ms}", "warmUp: 40ms")))
                .isEqualTo(2340);
    }

    @Test
    void remoteReadCostsForEachMebibyte() {
        Input input = scenario("stage: {reads: 100m}", "remoteRead: {input: 2ms}");

        assertThat(Logs.makespan(input)).isEqualTo(2200);
        assertThat(Logs.makespan(input, "model.freeRemote=true")).isEqualTo(2000);
        assertThat(Logs.makespan(input, "rdds.work.stage.timedRemotely=[1]")).isEqualTo(2000);
        assertThat(Logs.makespan(input, "rdds.work.stage.timedRemotely=[0, 1]")).isEqualTo(1800);
    }

    @Test
    void firstSeedHasTheLikelyCostAndTenCoverTheRange() {
        Model.Range range = new Model.Range(1, 10, 100);
        double[] costs = IntStream.rangeClosed(1, 10)
                .mapToDouble(range::forSeed)
                .sorted()
                .toArray();

        assertThat(range.forSeed(1)).isEqualTo(10);
        assertThat(costs[0]).isBetween(1.0, 1.5);
        assertThat(costs[9]).isBetween(70.0, 100.0);
    }

    @Test
    void stageOverridesTheSlownessOfAHost() {
        assertThat(Logs.makespan(scenario("stage: {slowness: {a: 3}}", ""), "cluster.slowness=8"))
                .isEqualTo(6000);
    }

    @Test
    void scriptedFailuresAreRetriedAndCanFailTheJob() {
        Input input = scenario("stage: {failures: {0: [100ms, 50ms]}, stalls: {1: 7ms}}", "");

        assertThat(Logs.makespan(input)).isEqualTo(2157);
        assertThat(Logs.run(input, "spark.task.maxFailures=2").get(Metric.FAILED_JOBS))
                .isEqualTo(1);
    }

    @Test
    void executorIsReleasedOnlyOnceItIsIdle() {
        Summary run = Logs.run(
                scenario("", ""),
                "cluster.executors=[{id: one, host: a, until: 500ms}, {id: two, host: a, at: 9s}]",
                "jobs=[{name: x, rdd: work}, {name: y, rdd: work, at: 10s}]");

        assertThat(run.get(Metric.TASKS)).isEqualTo(4);
        assertThat(run.get(Metric.HELD_CORE_MS)).isEqualTo(2000 + 3000);
    }

    @Test
    void seedPicksOneOfABlocksPlacements() {
        Input input = Typed.with(scenario("", ""), "datasets.data.blocks=[{oneOf: [[a], [b]]}]");

        assertThat(IntStream.range(0, 12)
                        .mapToObj(seed -> Logs.run(input, "seed=" + seed).get(Metric.ANY)))
                .containsOnly(0.0, 1.0);
    }

    @Test
    void readersOfASharedShuffleRunItOnce() {
        Input input = Typed.with(
                scenario("shared: true", ""),
                "rdds.x={shuffle: work, partitions: 1}",
                "rdds.y={shuffle: work, partitions: 3}",
                "jobs=[{rdd: x}, {rdd: y, after: x}]");

        assertThat(Logs.run(input).get(Metric.TASKS)).isEqualTo(2 + 1 + 3);
        assertThat(Logs.run(input, "rdds.work.shared=false").get(Metric.TASKS)).isEqualTo(2 + 1 + 2 + 3);
    }

    @Test
    void preferenceForShufflesCanBeWidenedOrDropped() {
        Input input = Typed.with(
                scenario("", ""),
                "rdds.other={partitions: 1}",
                "rdds.join={shuffle: [work, other], partitions: 3}",
                "jobs=[{rdd: join}]");

        assertThat(Logs.run(input).get(Metric.NODE_LOCAL)).isEqualTo(1);
        assertThat(Logs.run(input, "rdds.join.prefer=zip").get(Metric.NODE_LOCAL))
                .isEqualTo(4);
        assertThat(Logs.run(input, "rdds.join.shuffle=work", "rdds.join.prefer=none")
                        .get(Metric.NODE_LOCAL))
                .isEqualTo(1);
    }

    @Test
    void executorCanComeAndGoWithTheStages() {
        Summary run = Logs.run(
                scenario("", ""),
                "rdds.later={partitions: 1, compute: 1s}",
                "cluster.executors=[{host: a, at: 3s, atStage: work, until: 0, untilStage: later},"
                        + " {host: a, at: 9s, atStage: later}]",
                "jobs=[{rdd: work, at: 10s}, {rdd: later, after: work}, {name: last, rdd: later, after: later, delay: 1s}]");

        assertThat(run.get(Metric.MAKESPAN_MS)).isEqualTo(3000 + 2000 + 9000 + 1000);
        assertThat(run.get(Metric.HELD_CORE_MS)).isEqualTo(3000 + 1000);
    }
}
