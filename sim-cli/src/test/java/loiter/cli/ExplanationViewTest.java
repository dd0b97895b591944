package loiter.cli;

import static loiter.cli.Cli.loiter;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplanationViewTest {
    @TempDir
    Path folder;

    private Path scenario;

    @BeforeEach
    void save() throws IOException {
        scenario = Files.writeString(folder.resolve("small.yaml"), Cli.SCENARIO);
    }

    @Test
    void aRunIsExplainedOnOneScreen() {
        String out = loiter("run", scenario).succeeds().out();
        assertThat(out)
                .containsSubsequence(
                        "Core time", "Bound by", "1. One busy host", "spark.locality.wait=0", "Simulated on 5 seeds");
        assertThat(out.lines()).hasSizeLessThanOrEqualTo(24).allMatch(line -> line.length() <= 100);
    }

    @Test
    void aLargeRunPrintsTheCommandInPlaceOfAGain() {
        String out = loiter("run", scenario, "--set", "datasets.data.blocks=40000", "--set", "model.slowdown.ANY=1")
                .succeeds()
                .out();
        assertThat(out)
                .contains("loiter sweep", "--vary spark.locality.wait=0 --seeds 5")
                .doesNotContain("Simulated");
    }

    @Test
    void whyTellsAStageOfAScenarioOrOfALog() {
        Path log = folder.resolve("app.log");
        assertThat(loiter("run", scenario, "--why", 1, "--event-log", log)
                        .succeeds()
                        .out())
                .containsSubsequence(
                        "Stage 1 (lines) of job second",
                        "Submitted",
                        "refused offers",
                        "The wait expired",
                        "Completed");
        assertThat(loiter("run", log, "--why", 1).succeeds().out()).contains("Stage-1 of job-1");
    }

    @Test
    void aStageThatDidNotRunIsRefusedAndNothingIsWritten() {
        Path out = folder.resolve("out");
        loiter("run", scenario, "--why", "linse", "--out", out).isRefused("linse", "stage 0 (lines)");
        loiter("run", scenario, "--why", 0, "--json").isRefused("--json");
        assertThat(out).doesNotExist();
    }
}
