package loiter.experiment;

import static loiter.metrics.Metric.MEAN_JOB_MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import loiter.conf.SparkKeys;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.scenario.Scenario;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private static long wait(Scenario scenario) {
        return Fixtures.millis(scenario, SparkKeys.LOCALITY_WAIT);
    }

    private static Options times(ToDoubleFunction<Scenario> time) {
        return Fixtures.madeUp(scenario -> Map.of(MEAN_JOB_MS, time.applyAsDouble(scenario)));
    }

    private static Sweep sweep(String waits, Options options) {
        return Sweep.run(Fixtures.input(), List.of(Axis.parse("spark.locality.wait=" + waits)), options);
    }

    @Test
    void theIntervalIsStudents() {
        Estimate estimate = sweep("0", times(scenario -> 100.0 + scenario.seed()))
                .table()
                .row("0")
                .estimate(MEAN_JOB_MS);
        assertThat(estimate.mean()).isEqualTo(105.5);
        // t(0.975, 9) = 2.2622 and the standard deviation of 1 to 10 is 3.0277.
        assertThat(estimate.high() - estimate.mean()).isCloseTo(2.2622 * 3.0277 / Math.sqrt(10), within(1e-3));
    }

    @Test
    void pairingFindsASmallGainAmongSeedsThatDifferWidely() {
        Sweep sweep = sweep("0,3000ms,10s", times(scenario -> 10_000.0 * scenario.seed() + wait(scenario)));
        assertThat(sweep.table().row("0").difference(MEAN_JOB_MS)).isEqualTo(new Estimate(-3000, -3000, -3000));
        assertThat(sweep.table().rows()).map(Row::isBaseline).containsExactly(false, true, false);
        assertThat(sweep.verdict().text())
                .isEqualTo(
                        "The winner is spark.locality.wait=0: mean job time 55.0 s, 5.2% below the unchanged input's 58.0 s.");
    }

    @Test
    void pureNoiseRarelyGetsAWinner() {
        long winners = IntStream.range(0, 100)
                .mapToObj(trial -> Fixtures.input().with(List.of(new Setting("seed", "" + 10 * trial))))
                .map(input -> Sweep.run(
                        input,
                        List.of(Axis.parse("spark.locality.wait=0,1s")),
                        times(scenario -> 100 + Fixtures.noise(scenario))))
                .filter(sweep -> sweep.verdict().winner() != null)
                .count();
        assertThat(winners).isLessThanOrEqualTo(5);
    }

    @Test
    void aSettingThatLosesJobsOnOneSeedNeverWins() {
        for (Metric lost : List.of(Metric.FAILED_JOBS, Metric.STALLED_JOBS, Metric.CANCELLED_JOBS)) {
            Sweep sweep = sweep(
                    "0,1s,3s",
                    Fixtures.madeUp(scenario -> Map.of(
                            MEAN_JOB_MS,
                            1000.0 + wait(scenario),
                            lost,
                            wait(scenario) == 0 && scenario.seed() == 7 ? 1.0 : 0.0)));
            assertThat(sweep.verdict().winner()).isSameAs(sweep.table().row("1s"));
            assertThat(sweep.verdict().text()).endsWith("Left out because jobs do not succeed: spark.locality.wait=0.");
        }
    }

    @Test
    void aJobThatAlwaysFailsLeavesNoWinnerButTheRestAreCompared() {
        Verdict verdict = sweep(
                        "0,3s",
                        Fixtures.madeUp(scenario -> Map.of(
                                MEAN_JOB_MS,
                                1000.0 + wait(scenario),
                                Metric.FAILED_JOBS,
                                1.0,
                                Metric.STALLED_JOBS,
                                0.0,
                                Metric.CANCELLED_JOBS,
                                0.0)))
                .verdict();
        assertThat(verdict.winner()).isNull();
        assertThat(verdict.text()).startsWith("No value wins").contains("spark.locality.wait=0", "75% below");
    }

    @Test
    void theBestOfWorseValuesIsNoWinner() {
        Verdict verdict = sweep("5s,10s", times(scenario -> wait(scenario))).verdict();
        assertThat(verdict.winner()).isNull();
        assertThat(verdict.text()).startsWith("No value beats the unchanged input");
    }

    @Test
    void equalResultsAreSaidToBeEqual() {
        Verdict verdict =
                sweep("0,1s,3s", times(scenario -> 1000.0 * scenario.seed())).verdict();
        assertThat(verdict.winner()).isNull();
        assertThat(verdict.text()).contains("the same").contains("spark.locality.wait=3s");
    }

    @Test
    void oneSeedGivesNoIntervalAndNoWinner() {
        Sweep sweep = sweep("0,3s", times(scenario -> 1000.0 + wait(scenario)).withSeeds(1));
        assertThat(sweep.verdict().winner()).isNull();
        assertThat(Fixtures.files(sweep)).contains("\n0,,,,1000,,,");
    }

    /** On three seeds, a wait of 0 gains 800 to 1,200 ms, and each wait above 3 s loses as much for each second. */
    private static String verdictOnFewSeeds(String waits) {
        return sweep(
                        waits,
                        times(scenario ->
                                        1e5 + Math.max(-1, wait(scenario) / 1000.0 - 3) * (600 + 200 * scenario.seed()))
                                .withSeeds(3))
                .verdict()
                .text();
    }

    @Test
    void aTieNamesNoRowThatTheTableShowsToBeWorse() {
        assertThat(verdictOnFewSeeds("0,1s,3s,10s,20s,30s")).contains("spark.locality.wait=0 and 1s give the same");
    }

    @Test
    void aLeadThatIsClearAloneIsDoubtedOnlyForTheNumberOfRivals() {
        assertThat(verdictOnFewSeeds("0,3s,10s,20s,30s"))
                .contains("with so many to choose from", "could be chance among so many comparisons")
                .doesNotContain("told apart", "within the uncertainty");
    }
}
