package loiter.scenario.format;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.scenario.Distribution;
import loiter.scenario.Limits;
import loiter.scenario.Rdd;
import loiter.scenario.schema.Distributions;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Named;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Types;
import loiter.scenario.yaml.Node;

/** The {@code stage} section of an RDD. */
final class StageCostsFormat {
    static final Shape SHAPE = new Shape("the costs of a stage");

    private static final Field<Long> PLANNING =
            SHAPE.field("planning", Types.DURATION, 0L, "The driver's time before the tasks are on offer.");
    private static final Field<Long> FIRST_WAVE = SHAPE.field(
            "firstWave", Types.DURATION, 0L, "For how long after its first launch here an executor holds tasks up.");
    private static final Field<Distribution> READS = SHAPE.field(
            "reads",
            Distributions.SIZE,
            Distribution.ZERO,
            "The bytes of each partition that cost model.remoteRead away from their data.");
    private static final Field<List<Integer>> TIMED_REMOTELY = SHAPE.field(
            "timedRemotely",
            new ListOf<>(Types.whole(0, Limits.PARTITIONS)),
            List.of(),
            "The partitions whose compute time includes that cost already.");
    private static final Field<Map<String, Double>> SLOWNESS = SHAPE.field(
            "slowness",
            new Named<>(Types.FACTOR, true),
            Map.of(),
            "By host, a factor on compute time in place of the host's own.");
    private static final Field<Map<String, List<Long>>> FAILURES = SHAPE.field(
            "failures",
            new Named<>(new ListOf<>(Types.DURATION), true),
            Map.of(),
            "By partition, after how long each of its first attempts fails.");
    private static final Field<Map<String, Long>> STALLS = SHAPE.field(
            "stalls",
            new Named<>(Types.DURATION, true),
            Map.of(),
            "By partition, the extra time of its first attempt alone.");

    private StageCostsFormat() {}

    static Rdd.StageCosts read(Section stage, int partitions) {
        int bound = partitions == RddFormat.UNKNOWN ? Limits.PARTITIONS : partitions;
        if (partitions != RddFormat.UNKNOWN) {
            Distributions.checkLength(stage, READS, partitions, "partitions");
        }
        List<Integer> timedRemotely = stage.get(TIMED_REMOTELY);
        if (timedRemotely.stream().anyMatch(partition -> partition >= bound)) {
            stage.at(TIMED_REMOTELY).problem(expectedPartition(bound));
        }
        Map<String, Double> slowness = stage.get(SLOWNESS);
        slowness.keySet()
                .forEach(host -> stage.at(SLOWNESS)
                        .respelled(
                                new Node.Scalar(host, stage.at(SLOWNESS).node().place()))
                        .as(ClusterFormat.HOST_NAME));
        return new Rdd.StageCosts(
                stage.get(PLANNING),
                stage.get(FIRST_WAVE),
                stage.get(READS),
                timedRemotely,
                slowness,
                byPartition(stage, FAILURES, bound),
                byPartition(stage, STALLS, bound));
    }

    private static <T> Map<Integer, T> byPartition(Section stage, Field<Map<String, T>> field, int bound) {
        Map<Integer, T> values = new TreeMap<>();
        stage.get(field).forEach((key, value) -> {
            if (key.matches("[0-9]{1,9}") && Integer.parseInt(key) < bound) {
                values.put(Integer.valueOf(key), value);
            } else {
                stage.at(field).problem(expectedPartition(bound) + ", not '" + key + "'");
            }
        });
        return values;
    }

    private static String expectedPartition(int bound) {
        return "expected partitions from 0 to " + (bound - 1);
    }

    static Draft write(Rdd.StageCosts stage, int partitions) {
        Draft draft = new Draft().put(PLANNING, stage.planning()).put(FIRST_WAVE, stage.firstWave());
        Distributions.put(draft, READS, stage.reads(), partitions);
        return draft.put(TIMED_REMOTELY, stage.timedRemotely())
                .put(SLOWNESS, stage.slowness())
                .put(FAILURES, byName(stage.failures()))
                .put(STALLS, byName(stage.stalls()));
    }

    private static <T> Map<String, T> byName(Map<Integer, T> values) {
        Map<String, T> named = new TreeMap<>();
        values.forEach((partition, value) -> named.put(partition.toString(), value));
        return named;
    }
}
