package loiter.eventlog;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loiter.Typed;
import loiter.engine.Time;
import loiter.experiment.Axis;
import loiter.experiment.Basis;
import loiter.experiment.Estimate;
import loiter.experiment.Goal;
import loiter.experiment.Options;
import loiter.experiment.Sweep;
import loiter.experiment.Tune;
import loiter.experiment.Verdict;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.scenario.Job;
import loiter.scenario.Model;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against runs of a real Spark cluster, whose tasks slept for known times. Each workload ran twice for each setting. */
class AccuracyTest {
    private static Input open(String workload) {
        return Input.open(Logs.resource("runs/" + workload + ".zstd"));
    }

    @Test
    void predictsRealRunsUnderOtherSettings() throws IOException {
        Map<List<String>, DoubleArrayList> real = new LinkedHashMap<>();
        Files.readAllLines(Logs.resource("runs/makespans.csv")).stream()
                .skip(1)
                .map(line -> List.of(line.split(",", -1)))
                .filter(cells -> !cells.get(1).isEmpty())
                .forEach(cells -> real.computeIfAbsent(cells.subList(0, 2), key -> new DoubleArrayList())
                        .add(Double.parseDouble(cells.get(2))));
        DoubleArrayList errors = new DoubleArrayList();
        DoubleArrayList widths = new DoubleArrayList();
        List<List<String>> missed = new ArrayList<>();
        real.forEach((what, times) -> {
            List<Setting> settings = Stream.of(what.get(1).split(";", -1))
                    .map(text -> Setting.parse("--set", text))
                    .toList();
            Estimate predicted = Sweep.of(open(what.get(0)), List.of(settings), Options.defaults())
                    .get(0)
                    .estimate(Metric.MAKESPAN_MS);
            double[] repeats = times.toDoubleArray();
            errors.add(Math.abs(predicted.mean() / StatUtils.mean(repeats) - 1));
            widths.add((predicted.high() - predicted.low()) / predicted.mean());
            if (predicted.low() > StatUtils.max(repeats) || predicted.high() < StatUtils.min(repeats)) {
                missed.add(what);
            }
        });

        assertThat(StatUtils.percentile(errors.toDoubleArray(), 50)).isLessThan(0.04);
        assertThat(StatUtils.percentile(widths.toDoubleArray(), 50)).isLessThan(0.2);
        assertThat(missed).hasSizeLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "runs/hot",
        "runs/costly",
        "runs/costly-unseen",
        "runs/iterative",
        "runs/small-jobs",
        "runs/straggler",
        "formats/killed-executor",
        "formats/dynamic-allocation"
    })
    void replaysWithTheRecordedTasksInAboutTheRecordedTime(String name) {
        Basis basis = Basis.of(Input.open(Logs.resource(name + ".zstd"))).orElseThrow();

        assertThat(basis.replayError()).isBetween(-0.05, 0.05);
        assertThat(basis.replayed().get(Metric.TASKS))
                .isCloseTo(basis.recorded().get(Metric.TASKS), withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource({"hot,1.5", "costly,36", "iterative,3", "small-jobs,5"})
    void rangeOfRemoteCostHoldsTheTrueOne(String workload, double millisPerMebibyte) {
        Model.Range range = open(workload).scenario().model().remoteRead().input();

        assertThat(millisPerMebibyte * Time.MILLISECOND).isBetween((double) range.low(), (double) range.high());
        assertThat(range.high()).isLessThan(3 * range.low());
    }

    @ParameterizedTest
    @CsvSource({"hot,1 replica each", "costly,2 replicas each", "straggler,3 replicas each"})
    void findsTheReplication(String workload, String phrase) {
        assertThat(Logs.recorded(open(workload)).inferred()).anyMatch(note -> note.contains(phrase));
    }

    @Test
    void findsTheOneSlowHost() {
        assertThat(open("straggler").scenario().cluster().hosts())
                .filteredOn(host -> host.slowness() != 1)
                .singleElement()
                .satisfies(host -> {
                    assertThat(host.name()).isEqualTo("127.0.0.13");
                    assertThat(host.slowness()).isCloseTo(8, withinPercentage(10));
                });
    }

    @Test
    void eachThreadsJobFollowsItsOwnLastOne() {
        List<Job> jobs = open("small-jobs").scenario().apps().get(0).jobs();
        Map<String, String> lastOfPool = new HashMap<>();
        int followers = 0;
        for (Job job : jobs) {
            String before = lastOfPool.put(job.pool(), job.name());
            if (before != null) {
                assertThat(job.after()).containsExactly(before);
                followers++;
            }
        }
        assertThat(followers).isEqualTo(6 * 7);
    }

    @Test
    void saysWhereTheAdviceFlipsIfNothingRanRemotely() {
        Input unseen = open("costly-unseen");
        List<Axis> waits = List.of(Axis.parse("spark.locality.wait=0,3s"));

        Verdict verdict = Sweep.run(unseen, waits, Options.defaults()).verdict();

        assertThat(verdict.winner()).isNull();
        assertThat(verdict.text()).containsSubsequence("flips", "wait=0 from 0.4", "wait=3s from");
        assertThat(Tune.run(unseen, new Goal(Metric.MEAN_JOB_MS, List.of()), waits, Options.defaults())
                        .confLines())
                .isEmpty();
    }

    @Test
    void advisesOnceTheCostIsKnown() {
        List<Axis> waits = List.of(Axis.parse("spark.locality.wait=0,3s"));
        Input told = Typed.with(open("costly-unseen"), "model.remoteRead.input=36ms");

        assertThat(requireNonNull(Sweep.run(open("hot"), waits, Options.defaults())
                                .verdict()
                                .winner())
                        .values())
                .containsExactly("0");
        assertThat(requireNonNull(Sweep.run(told, waits, Options.defaults())
                                .verdict()
                                .winner())
                        .values())
                .containsExactly("3s");
    }
}
