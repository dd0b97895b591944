package loiter.experiment;

import static loiter.conf.SparkKeys.LOCALITY_WAIT_NODE;
import static loiter.conf.SparkKeys.LOCALITY_WAIT_RACK;
import static loiter.experiment.Fixtures.madeUp;
import static loiter.experiment.Fixtures.millis;
import static loiter.experiment.Fixtures.noise;
import static loiter.metrics.Metric.MEAN_JOB_MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.scenario.InputException;
import org.junit.jupiter.api.Test;

class TuneTest {
    private static final List<Axis> NODE_WAITS = List.of(Axis.parse("spark.locality.wait.node=0,1s,2s,3s,5s,10s"));

    private static Tune tune(List<Axis> axes, Options options, String... requirements) {
        return Tune.run(Fixtures.input(), Goal.parse("mean_job_ms", List.of(requirements)), axes, options);
    }

    @Test
    void findsTheBottomOfABowlAndLeavesTheIdleKeyAlone() {
        Tune tune = tune(
                List.of(),
                madeUp(scenario -> Map.of(
                        MEAN_JOB_MS,
                        5000
                                + 50 * noise(scenario)
                                + Math.abs(millis(scenario, LOCALITY_WAIT_NODE) - 500)
                                + Math.abs(millis(scenario, LOCALITY_WAIT_RACK) - 10_000))));
        assertThat(tune.confLines())
                .containsExactly("--conf spark.locality.wait.node=500ms", "--conf spark.locality.wait.rack=10s");
        assertThat(tune.table().rows()).hasSizeLessThan(100);
        assertThat(tune.table().rows().stream()
                        .filter(row -> row.runs().size() == Search.FIRST_SEEDS)
                        .count())
                .as("clear losers get no more seeds")
                .isGreaterThan(tune.table().rows().size() / 2);
    }

    @Test
    void aGainOnTheSearchSeedsAloneIsNotConfirmed() {
        Tune tune = tune(
                NODE_WAITS,
                madeUp(scenario -> Map.of(
                        MEAN_JOB_MS,
                        millis(scenario, LOCALITY_WAIT_NODE) == 0 && scenario.seed() <= 20 ? 500.0 : 1000.0)));
        assertThat(tune.confirmation().row("0").runs().firstKey()).isEqualTo(21);
        assertThat(tune.verdict().text()).startsWith("No change is better");
        assertThat(tune.confLines()).isEmpty();
    }

    @Test
    void noiseRarelyGivesAdvice() {
        long advised = IntStream.range(0, 40)
                .mapToObj(trial -> Fixtures.input().with(List.of(new Setting("seed", "" + 100 * trial))))
                .map(input -> Tune.run(
                        input,
                        Goal.FASTEST_JOBS,
                        NODE_WAITS,
                        madeUp(scenario -> Map.of(MEAN_JOB_MS, 1000 + 100 * noise(scenario)))))
                .filter(tune -> !tune.changes().isEmpty())
                .count();
        assertThat(advised).isLessThanOrEqualTo(2);
    }

    @Test
    void aRequirementCanMakeASlowerSettingWin() {
        Options options = madeUp(scenario -> {
            double wait = (double) millis(scenario, LOCALITY_WAIT_NODE);
            return Map.of(MEAN_JOB_MS, 1000 + wait, Metric.LOCAL_SHARE, wait / 11_000);
        });
        assertThat(tune(NODE_WAITS, options, "local_share>=15%").confLines())
                .containsExactly("--conf spark.locality.wait.node=2s");
        assertThat(tune(NODE_WAITS, options, "local_share>=0.4").confLines())
                .containsExactly("--conf spark.locality.wait.node=5s");
        assertThat(tune(NODE_WAITS, options, "local_share>=0.4", "mean_job_ms<=1.5s")
                        .verdict()
                        .text())
                .contains("none was found that meets the requirements");
    }

    @Test
    void aSettingUnderWhichAJobStallsIsRejected() {
        Tune tune = tune(NODE_WAITS, madeUp(scenario -> {
            double wait = (double) millis(scenario, LOCALITY_WAIT_NODE);
            return Map.of(
                    MEAN_JOB_MS, 1000 + wait, Metric.STALLED_JOBS, wait == 0 && scenario.seed() == 25 ? 1.0 : 0.0);
        }));
        assertThat(tune.confLines()).containsExactly("--conf spark.locality.wait.node=1s");
    }

    @Test
    void linesAreQuotedForAShell() {
        Tune tune = tune(
                List.of(Axis.parse("rdds.scan.compute={uniform: [1ms, 2ms]},9s")),
                Options.defaults().withSeeds(3));
        assertThat(tune.confLines()).containsExactly("--set 'rdds.scan.compute={uniform: [1ms, 2ms]}'");
        assertThat(Shell.quote("it's $HOME")).isEqualTo("'it'\\''s $HOME'");
    }

    @Test
    void aWrongGoalSaysWhatToType() {
        assertThatThrownBy(() -> Goal.parse("mean_jobs_ms", List.of())).hasMessageContaining("'mean_job_ms'");
        assertThatThrownBy(() -> Requirement.parse("cost=3")).hasMessageContaining("METRIC<=VALUE");
        assertThatThrownBy(() -> Requirement.parse("p95_job_ms<=soon")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> Requirement.parse("local_share>=90")).hasMessageContaining("90%");
        assertThatThrownBy(
                        () -> Tune.run(Fixtures.input(), Goal.parse("cost", List.of()), List.of(), Options.defaults()))
                .hasMessageContaining("cluster.price");
    }

    @Test
    void aStandaloneClusterIsToldItsCoresAndNotACountOfExecutors() {
        Input log = Input.open(Path.of("../scenarios/recorded/app.zstd"));
        assertThat(ManagerKeys.translate(log, List.of(new Setting("spark.executor.instances", "8"))))
                .extracting(Setting::toString)
                .containsExactly("spark.cores.max=24");
        List<Setting> other = List.of(new Setting("spark.locality.wait", "0"));
        assertThat(ManagerKeys.translate(log, other)).isEqualTo(other);
    }
}
