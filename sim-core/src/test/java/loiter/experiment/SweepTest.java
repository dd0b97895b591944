package loiter.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import loiter.conf.SparkKeys;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Breakdown;
import loiter.metrics.Metric;
import loiter.scenario.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
    private static final Options OPTIONS = Options.defaults().withSeeds(4).withBreakdown(Breakdown.NAME);
    private static final Runner THREADS = Runner.threads(2);

    @TempDir
    Path folder;

    private static Sweep sweep(Options options, String... vary) {
        return Sweep.run(Fixtures.input(), Arrays.stream(vary).map(Axis::parse).toList(), options);
    }

    private static String files(Options options) {
        return Fixtures.files(sweep(options, "spark.locality.wait=0,1s", "cluster.racks:cluster.cores=1:4,2:2"));
    }

    @Test
    void theBytesDoNotDependOnThreadsOrLocale() {
        String expected = files(OPTIONS.withRunner(Runner.threads(1)));
        assertThat(expected)
                .startsWith("spark.locality.wait,cluster.racks,cluster.cores,seed,makespan_ms,mean_job_ms,");
        Locale before = Locale.getDefault();
        try {
            for (String tag : List.of("tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(files(OPTIONS.withRunner(THREADS))).isEqualTo(expected);
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void runsThatTravelAsBytesAndReturnBackwardsGiveTheSameFiles() {
        Options shipped = OPTIONS.withRunner((runs, finished) -> {
            List<Run> copies = copy(runs);
            for (int i = runs.size() - 1; i >= 0; i--) {
                finished.accept(copy(copies.get(i).simulate()), i);
            }
        });
        assertThat(files(shipped)).isEqualTo(files(OPTIONS));
        List<Input> inputs = List.of(Fixtures.input());
        assertThat(Fixtures.files(Compare.run(inputs, List.of("no-delay"), shipped)))
                .isEqualTo(Fixtures.files(Compare.run(inputs, List.of("no-delay"), OPTIONS)));
    }

    @Test
    void aKeyInAFileThatOnePolicyReadsGetsNoWarning() {
        Input input = Fixtures.input().with(List.of(new Setting("spark.locality.wait", "1s", "defaults.conf", 1)));
        assertThat(Compare.run(List.of(input), List.of("delay", "no-delay"), OPTIONS)
                        .warnings())
                .isEmpty();
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T value) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(value);
            }
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void anInterruptedSweepCarriesOnToTheSameBytes() throws IOException {
        Path file = folder.resolve("out/.journal");
        Options interrupted = OPTIONS.withRunner(Journal.open(file, "1", List.of(), THREADS))
                .withProgress((done, planned) -> {
                    if (done == 7) {
                        Thread.currentThread().interrupt();
                    }
                });
        assertThatThrownBy(() -> files(interrupted)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        String noted = Files.readString(file);
        Files.writeString(file, noted.substring(0, noted.length() - 100));

        Journal resumed = Journal.open(file, "1", List.of(), THREADS);
        assertThat(files(OPTIONS.withRunner(resumed))).isEqualTo(files(OPTIONS));
        assertThat(resumed.reused()).as("all but the torn line").isEqualTo(6);
        resumed.delete();
        assertThat(file).doesNotExist();
    }

    @Test
    void theJournalReusesNothingOnceTheInputOrTheCodeHasChanged() throws IOException {
        Path jar = Files.writeString(folder.resolve("policy.jar"), "one");
        assertThat(reused("1", jar, Fixtures.YAML)).isZero();
        assertThat(reused("1", jar, Fixtures.YAML)).isEqualTo(8);
        assertThat(reused("2", jar, Fixtures.YAML)).isZero();
        assertThat(reused("1", jar, Fixtures.YAML.replace("blocks: 40", "blocks: 41")))
                .isZero();
        assertThat(reused("1", Files.writeString(jar, "two"), Fixtures.YAML)).isZero();
    }

    private int reused(String version, Path jar, String yaml) {
        Journal journal = Journal.open(folder.resolve(".journal"), version, List.of(jar), THREADS);
        Sweep.run(
                Input.parse("small.yaml", yaml),
                List.of(Axis.parse("spark.locality.wait=0")),
                OPTIONS.withRunner(journal));
        return journal.reused();
    }

    @Test
    void theJournalLeavesAnotherProgramsFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve(".journal"), "Dear diary");
        assertThatThrownBy(() -> Journal.open(file, "1", List.of(), THREADS)).isInstanceOf(InputException.class);
        assertThat(file).hasContent("Dear diary");
    }

    @Test
    void mistakesAreRefusedBeforeAnyRun() {
        Options never = OPTIONS.withRunner((runs, finished) -> {
            throw new AssertionError("ran");
        });
        assertThatThrownBy(() -> sweep(never, "spark.locality.wait=0,soon,later"))
                .hasMessageContainingAll("soon", "later");
        assertThatThrownBy(() -> sweep(never.withSeeds(Integer.MAX_VALUE), "cluster.racks=1,2"))
                .hasMessageContaining("100,000");
        assertThatThrownBy(() -> sweep(never, "cluster.racks=1", "cluster.racks=2"))
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> sweep(never, "seed=1,2")).hasMessageContaining("--seeds");
        assertThatThrownBy(() -> Compare.run(List.of(Fixtures.input()), List.of("no-dealy"), never))
                .hasMessageContaining("'no-delay'");
    }

    @Test
    void theWaitThatTheInputHasIsNotRunTwice() {
        int[] runs = {0};
        Sweep sweep = sweep(OPTIONS.withProgress((done, planned) -> runs[0] = done), "spark.locality.wait=0,3000ms");
        assertThat(runs[0]).isEqualTo(2 * OPTIONS.seeds());
        assertThat(sweep.table().row("3000ms").isBaseline()).isTrue();
    }

    @Test
    void aSettingMustTakeEffectInSomeCombination() {
        assertThatThrownBy(() -> sweep(OPTIONS, "spark.speculation.quantile=0.5,0.9"))
                .isInstanceOf(InputException.class);
        assertThat(sweep(OPTIONS, "spark.speculation.quantile=0.5,0.9", "spark.speculation=false,true")
                        .table()
                        .rows())
                .hasSize(4);
    }

    @Test
    void aWaitMayBeSetForTheBaselineOfAComparisonAlone() {
        Input noWait = Fixtures.input().with(List.of(new Setting("spark.locality.wait", "0")));
        Row row = Compare.run(List.of(noWait), List.of("skip-count"), OPTIONS)
                .table()
                .row("small", "skip-count");
        assertThat(row.baseline().mean(Metric.IDLE_LOCALITY_CORE_MS))
                .isLessThan(row.mean(Metric.IDLE_LOCALITY_CORE_MS));
    }

    @Test
    void compareGivesEachInputItsOwnBaselineAndBound() {
        Input other = Fixtures.input().with(List.of(new Setting("cluster.cores", "1")));
        Compare compare = Compare.run(List.of(Fixtures.input(), other), List.of("delay", "no-delay"), OPTIONS);
        assertThat(compare.scenarios()).containsExactly("small", "small (2)");
        for (String scenario : compare.scenarios()) {
            assertThat(compare.rows(scenario)).map(Row::isBaseline).containsExactly(true, false, false);
            Row bound = compare.table().row(scenario, Compare.FREE_REMOTE);
            assertThat(compare.rows(scenario))
                    .allMatch(row -> row.mean(Metric.MEAN_JOB_MS) >= bound.mean(Metric.MEAN_JOB_MS));
            assertThat(bound.parts(Breakdown.SIZE).keySet()).containsExactly("1-10 tasks", "11-100 tasks");
        }
        assertThat(compare.verdicts())
                .hasSize(2)
                .noneMatch(verdict -> verdict.text().contains(Compare.FREE_REMOTE));
        assertThat(compare.overall("delay", Metric.MEAN_JOB_MS)).isEqualTo(1);
    }

    @Test
    void anAssumptionDoesNotWinButGetsALeaderOfItsOwn() {
        Options options = Fixtures.madeUp(scenario -> {
            boolean isDear = scenario.model().overhead().mean() > 1e8;
            boolean waits = Fixtures.millis(scenario, SparkKeys.LOCALITY_WAIT_NODE) > 0;
            return Map.of(Metric.MEAN_JOB_MS, waits ? 5000.0 : isDear ? 9000.0 : 1000.0);
        });
        List<Axis> axes = List.of(Axis.parse("spark.locality.wait=0,3s"), Axis.parse("model.overhead=1ms,1s"));
        Verdict verdict = Sweep.run(Fixtures.input(), axes, options).verdict();
        assertThat(verdict.winner()).isNull();
        assertThat(verdict.text())
                .contains("With model.overhead=1ms, spark.locality.wait=0 is ahead")
                .contains("With model.overhead=1s, spark.locality.wait=3s is ahead");
    }
}
