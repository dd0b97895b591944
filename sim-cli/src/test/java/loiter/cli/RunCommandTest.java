package loiter.cli;

import static loiter.cli.Cli.contents;
import static loiter.cli.Cli.loiter;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RunCommandTest {
    @TempDir
    Path folder;

    Path scenario;
    Path out;

    @BeforeEach
    void writeScenario() throws IOException {
        scenario = Files.writeString(folder.resolve("small one.yaml"), Cli.SCENARIO);
        out = folder.resolve("out");
    }

    @Test
    void showsTheOutcomeAndWritesNothing() throws IOException {
        assertThat(loiter("run", scenario, "--by", "name").succeeds().out())
                .startsWith("small: 2 jobs succeeded in ")
                .contains(
                        "4 with 2 cores each, on 4 hosts in 2 racks",
                        "48 in 2 stages",
                        "idle for locality",
                        "\nsecond ");
        assertThat(contents(folder)).containsOnlyKeys("small one.yaml");
    }

    @Test
    void saysFirstThatJobsStalled() {
        Cli run = loiter(
                "run",
                scenario,
                "--num-executors",
                "1",
                "--set",
                "events=[{at: 1s, killHost: r0h0}, "
                        + "{at: 1s, killHost: r0h1}, {at: 1s, killHost: r1h0}, {at: 1s, killHost: r1h1}]");
        assertThat(run.succeeds().out().lines().findFirst().orElseThrow())
                .containsPattern("^small: \\d jobs? (stalled|failed)");
    }

    @Test
    void jsonIsAloneOnStandardOutputAndEqualsTheSummaryFile() throws IOException {
        Files.writeString(scenario, Cli.SCENARIO + "spark: {spark.sql.ansi.enabled: true, spark.ui.port: 4041}\n");
        Cli run = loiter("run", scenario, "--json", "--out", out);
        assertThat(run.json().get("tasks").asInt()).isEqualTo(48);
        assertThat(run.json().get("ignored")).hasSize(2);
        assertThat(run.err()).hasLineCount(1).contains("ignoring 2 Spark settings");
        assertThat(out.resolve("summary.json")).hasContent(run.out());
    }

    @Test
    void laterSettingsWin() throws IOException {
        Path defaults = Files.writeString(folder.resolve("spark-defaults.conf"), "spark.executor.instances 3\n");
        assertThat(loiter("run", scenario, "--properties-file", defaults).out()).contains("Executors   3 with");
        assertThat(loiter("run", scenario, "--conf", "spark.executor.instances=2", "--properties-file", defaults)
                        .out())
                .contains("Executors   2 with");
        assertThat(loiter(
                                "run",
                                scenario,
                                "--num-executors=1",
                                "--executor-cores",
                                "2",
                                "--conf",
                                "spark.executor.instances=2")
                        .out())
                .contains("Executors   1 with 2 cores");
        assertThat(loiter("run", scenario, "--seed", "7", "--json")
                        .json()
                        .get("seed")
                        .asInt())
                .isEqualTo(7);
    }

    @Test
    void refusesSettingsThatAreUnknownOrWithoutEffect() {
        loiter("run", scenario, "--set", "spark.locality.wiat=0", "--out", out).isRefused("spark.locality.wait");
        loiter("run", scenario, "--set", "spark.speculation.quantile=0.5").isRefused("spark.speculation");
        loiter("validate", scenario, "--set", "policy=dealy").isRefused("dealy", "delay");
        assertThat(out).doesNotExist();
    }

    @Test
    void reportsTheProblemsOfEveryInput() throws IOException {
        Path wrong = Files.writeString(folder.resolve("wrong.yaml"), Cli.SCENARIO.replace("racks", "rakcs"));
        loiter("validate", scenario, wrong, folder.resolve("gone.yaml")).isRefused("wrong.yaml:2", "gone.yaml");
        loiter("validate", folder.resolve("gone.lz4")).isRefused("gone.lz4: no such file");
        assertThat(loiter("validate", scenario).succeeds().out()).isEqualTo(scenario + ": valid\n");
    }

    @Test
    void severalInputsGetAFolderEach() throws IOException {
        Path other = Files.writeString(folder.resolve("other.v2.YML"), Cli.SCENARIO.replace("small", "other"));
        loiter("run", scenario, "--out", out).succeeds();
        JsonNode results =
                loiter("run", scenario, other, "--out", out, "--json").json();
        assertThat(results.values())
                .extracting(result -> result.get("name").asString())
                .containsExactly("small", "other");
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("small one", "other.v2", ".loiter");
        assertThat(Files.readAllLines(out.resolve("other.v2/tasks.csv"))).hasSize(49);
    }

    @Test
    void theFoldersOfEarlierInputsGoWithTheRestOfTheirRun() throws IOException {
        Path a = Files.writeString(folder.resolve("a.yaml"), Cli.SCENARIO);
        Path b = Files.writeString(folder.resolve("b.yaml"), Cli.SCENARIO);
        Path c = Files.writeString(folder.resolve("c.yaml"), Cli.SCENARIO);
        loiter("run", scenario, a, b, c, "--out", out).succeeds();
        Files.writeString(out.resolve("a/notes.txt"), "mine");
        loiter("run", b, "--seed", "9", "--out", out.resolve("b")).succeeds();

        loiter("run", scenario, "--out", out).succeeds();
        assertThat(out.resolve("c")).doesNotExist();
        assertThat(out.resolve("small one")).doesNotExist();
        assertThat(out.resolve("a").toFile().list()).containsExactly("notes.txt");
        assertThat(out.resolve("b/tasks.csv")).as("written by another command").exists();
    }

    @Test
    void anEditedResultOfAnEarlierInputIsNotCleared() throws IOException {
        Path a = Files.writeString(folder.resolve("a.yaml"), Cli.SCENARIO);
        loiter("run", scenario, a, "--out", out).succeeds();
        Files.writeString(out.resolve("a/jobs.csv"), "edited");
        loiter("run", scenario, "--out", out).isRefused("has been edited");
        assertThat(out.resolve("a/jobs.csv")).hasContent("edited");
        assertThat(out.resolve("small one/tasks.csv")).exists();
    }

    @Test
    void inputsThatWouldShareAFolderAreRefused() throws IOException {
        Path twin = Files.writeString(folder.resolve("Small One.yml"), Cli.SCENARIO);
        loiter("run", scenario, twin, "--out", out).isRefused("would both be saved as");
        assertThat(out).doesNotExist();
    }

    @Test
    void theResolvedScenarioGivesTheSameTables() throws IOException {
        loiter("run", scenario, "--set", "spark.locality.wait=1s", "--seed", "5", "--threads", "1", "--out", out)
                .succeeds();
        Path again = folder.resolve("again");
        loiter("run", out.resolve("scenario.yaml"), "--out", again).succeeds();
        for (String file :
                List.of("tasks.csv", "jobs.csv", "stages.csv", "executors.csv", "summary.json", "scenario.yaml")) {
            assertThat(again.resolve(file)).hasSameBinaryContentAs(out.resolve(file));
        }
        assertThat(Files.readString(out.resolve("command.txt")))
                .contains("# Loiter " + Provenance.loiterVersion())
                .contains("\nloiter run '" + scenario + "' --set spark.locality.wait=1s --seed 5\n");
    }

    @Test
    void controlCharactersInNamesNeverReachTheTerminal() throws IOException {
        String name = "\"a\\e[2J\\x9b\\r\"";
        Files.writeString(scenario, Cli.SCENARIO.replace("small", name).replace("second", name));
        for (Cli cli : List.of(
                loiter("run", scenario, "--by", "name"),
                loiter("run", scenario, "--json"),
                loiter("compare", scenario, "--policies", "delay", "--seeds", "1"),
                loiter("run", "\033[2J.yaml"))) {
            assertThat(cli.out() + cli.err()).contains("[2J").doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
        }
    }

    @Test
    void importReplacesOnlyItsOwnUneditedFile() throws IOException {
        Path log = folder.resolve("app.log");
        loiter("run", scenario, "--event-log", log).succeeds();
        Path file = folder.resolve("new/imported.yaml");
        loiter("import", log, "-o", file).succeeds();
        loiter("import", log, "-o", file, "--seed", "9").succeeds();
        assertThat(Files.readString(file))
                .endsWith(loiter("import", log, "--seed", "9").out());
        assertThat(loiter("run", file).succeeds().out()).startsWith("Recorded ").contains("seed 9");

        String edited = Files.readString(file) + "# mine\n";
        Files.writeString(file, edited);
        loiter("import", log, "-o", file).isRefused("edited");
        loiter("import", log, "-o", scenario).isRefused("did not write");
        loiter("import", log, "-o", folder).isRefused("ends in .yaml");
        loiter("import", scenario).isRefused("is a scenario already");
        assertThat(contents(folder))
                .hasSize(3)
                .containsEntry("small one.yaml", Cli.SCENARIO)
                .containsEntry("new/imported.yaml", edited);
    }

    @Test
    void anEventLogIsCompressedByItsNameAndReplacesNothing() {
        Path log = folder.resolve("app.zstd");
        JsonNode run = loiter("run", scenario, "--event-log", log, "--json").json();
        assertThat(loiter("run", log, "--json").json().get("recorded").get("makespan_ms"))
                .isEqualTo(run.get("makespan_ms"));
        loiter("run", scenario, "--event-log", scenario).isRefused("already exists");
        assertThat(scenario).hasContent(Cli.SCENARIO);
    }
}
