package loiter.cli;

import static loiter.cli.Cli.contents;
import static loiter.cli.Cli.loiter;
import static loiter.cli.Cli.loiterOn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import loiter.experiment.Runner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentCommandTest {
    private static final String WAITS = "spark.locality.wait=0,3s,30s";

    @TempDir
    Path folder;

    Path scenario;
    Path out;

    @BeforeEach
    void writeScenario() throws IOException {
        scenario = Files.writeString(folder.resolve("small.yaml"), Cli.SCENARIO);
        out = folder.resolve("out");
    }

    @Test
    void aSweepShowsEachValueAndTheWinner() {
        assertThat(loiter("sweep", scenario, "--vary", WAITS, "--by", "name")
                        .succeeds()
                        .out())
                .startsWith("spark.locality.wait")
                .containsPattern("\n0 +[\\d.]+ s ± .* -\\d+% ± ")
                .containsPattern("\n3s .* unchanged")
                .containsPattern("\n30s +second ")
                .contains("Means of 10 seeds", "spark.locality.wait=0");
    }

    @Test
    void theFilesDependOnNeitherThreadsNorFolder() throws IOException {
        Path other = folder.resolve("other");
        loiter("sweep", scenario, "--vary", WAITS, "--seeds", "3", "--threads", "1", "--out", out)
                .succeeds();
        loiter("sweep", scenario, "--out=" + other, "--vary", WAITS, "--json", "--seeds", "3", "--threads=2")
                .json();
        assertThat(contents(other))
                .isEqualTo(contents(out))
                .containsKeys("runs.csv", "summary.csv", "differences.csv", "scenario.yaml", "command.txt");
        assertThat(Files.readAllLines(out.resolve("runs.csv"))).hasSize(1 + 3 * 3);
    }

    @Test
    void aSweepReplacesEveryFileOfARun() throws IOException {
        loiter("run", scenario, "--out", out).succeeds();
        loiter("sweep", scenario, "--vary", WAITS, "--seeds", "1", "--out", out).succeeds();
        assertThat(contents(out)).containsKey("runs.csv").doesNotContainKeys("tasks.csv", "jobs.csv");
    }

    @Test
    void theSameCommandCarriesOnAfterACrash() throws IOException {
        Object[] command = {"sweep", scenario, "--vary", WAITS, "--seeds", "4", "--out", out};
        Runners crashing = (threads, jars) -> (runs, finished) -> {
            Runner.threads(1).run(runs.subList(0, 5), finished);
            throw new OutOfMemoryError();
        };
        Cli crashed = loiterOn(crashing, command);
        assertThat(crashed.status()).isEqualTo(1);
        assertThat(crashed.err()).hasLineCount(1).contains("JAVA_OPTS=-Xmx");
        assertThat(contents(out)).containsOnlyKeys(".loiter-journal");

        AtomicInteger simulated = new AtomicInteger();
        Runners counting = (threads, jars) -> (runs, finished) -> {
            simulated.addAndGet(runs.size());
            Runner.threads(1).run(runs, finished);
        };
        assertThat(loiterOn(counting, command).succeeds().err()).contains("Carried on from 5 finished runs");
        int left = simulated.getAndSet(0);

        Map<String, String> resumed = contents(out);
        loiterOn(counting, command).succeeds();
        assertThat(simulated).hasValue(left + 5);
        assertThat(contents(out)).isEqualTo(resumed);
    }

    @Test
    void aBadValueStopsTheSweepBeforeAnythingIsWritten() {
        loiter("sweep", scenario, "--vary", "spark.locality.wait=1s,soon", "--out", out)
                .isRefused("soon");
        assertThat(out).doesNotExist();
    }

    @Test
    void compareShowsEachInputBesideTheBound() throws IOException {
        Path other = Files.writeString(folder.resolve("other.yaml"), Cli.SCENARIO.replace("small", "other"));
        Cli compare = loiter("compare", scenario, other, "--policies", "delay,no-delay", "--seeds", "3", "--out", out);
        assertThat(compare.succeeds().out())
                .containsSubsequence("small\n", "\nno-delay ", "\nfree-remote ", "\nother\n", "geometric mean");
        assertThat(contents(out)).containsKeys("scenario-small.yaml", "scenario-other.yaml");
        loiter("compare", scenario, "--policies", "no-dealy").isRefused("no-delay");
    }

    @Test
    void tuneEndsWithLinesThatImproveTheRun() {
        List<Object> tuned = new ArrayList<>(List.of("run", scenario, "--json"));
        loiter("tune", scenario)
                .succeeds()
                .out()
                .lines()
                .filter(line -> line.startsWith("--conf "))
                .forEach(line -> tuned.addAll(List.of(line.split(" "))));
        assertThat(loiter(tuned.toArray()).json().get("mean_job_ms").asDouble())
                .isLessThan(loiter("run", scenario, "--json")
                        .json()
                        .get("mean_job_ms")
                        .asDouble());
        loiter("tune", scenario, "--objective", "makespn_ms").isRefused("makespan_ms");
    }
}
