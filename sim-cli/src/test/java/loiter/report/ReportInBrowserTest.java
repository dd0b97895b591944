package loiter.report;

import static loiter.cli.Cli.loiter;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import loiter.cli.Cli;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportInBrowserTest {
    private static final String WAITS = "spark.locality.wait=0,1s,3s";

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void thePageRanCleanlyAndAlone() {
        browser.assertNoErrorOrRequest();
    }

    private Path save(String yaml) throws IOException {
        return Files.writeString(folder.resolve("input.yaml"), yaml);
    }

    private void open(String command, Path input, Object... options) {
        Path out = folder.resolve("out");
        loiter(Stream.concat(Stream.of(command, input, "--out", out), Arrays.stream(options))
                        .toArray())
                .succeeds();
        browser.open(out.resolve("report.html"));
    }

    private static void assertZooms(String chart) {
        assertThat(browser.shown(chart)).isEqualTo(100);
        browser.zoomIn(chart);
        assertThat(browser.shown(chart)).isLessThan(95);
    }

    @Test
    void aRunShowsTasksIdleTimeAndFindings() throws IOException {
        open("run", save(Cli.SCENARIO), "--seed", 7);
        assertThat(browser.text())
                .contains("One busy host keeps the rest idle", "Simulated on 5 seeds", "--seed 7", "seed 7");
        assertThat(browser.tooltip("timeline-0", 135, 14)).contains("of stage 0 (lines)", "NODE_LOCAL", "r0h0");
        assertThat(browser.tooltip("timeline-0", 135, 86)).contains("Free while a task waited for locality");
        assertThat(browser.tooltip("cores", 135, 100)).containsPattern("busy\\s+2\\s+idle for locality\\s+6");
        assertThat(browser.tooltip("network", 400, 100)).contains("between racks");
        assertZooms("timeline-0");
        assertThat(browser.shown("cores")).isEqualTo(browser.shown("timeline-0"));
        browser.click("Show the whole run");
        assertThat(browser.shown("network")).isEqualTo(100);
        browser.click("stage 1");
        assertThat(browser.shown("timeline-0")).isLessThan(80);
        browser.click("Resolved settings");
        assertThat(browser.text()).contains("spark.locality.wait.rack 3s", "spark.driver.maxResultSize 1g");
    }

    @Test
    void theGraphShowsSkippedStagesAndCachedRdds() throws IOException {
        open("run", save("""
                cluster: {racks: 1, hostsPerRack: 2, cores: 2}
                rdds:
                  maps: {partitions: 4, compute: 1s}
                  sums: {shuffle: maps, partitions: 4, compute: 1s, cache: true}
                jobs: [{name: first, rdd: sums}, {name: again, rdd: sums, after: first}]
                """));
        assertThat(browser.tooltip("stages", 60, 30)).contains("Stage 0: 4 tasks");
        browser.click("again");
        assertThat(browser.tooltip("stages", 60, 30)).contains("skipped");
        assertThat(browser.tooltip("stages", 300, 30)).contains("Cached RDD", "sums", "4 found");
    }

    @Test
    void aLargeRunIsAddedUpAndSaysSo() throws IOException {
        open("run", save(ReportTest.LARGE));
        assertThat(browser.text()).contains("all 60,000 tasks are added up", "loiter sweep");
        assertThat(browser.tooltip("timeline-0", 500, 16)).contains("16 executors", "During");
        assertZooms("timeline-0");
    }

    @Test
    void aLogIsShownBesideItsReplay() throws IOException {
        Path log = folder.resolve("app.log");
        loiter("run", save(Cli.SCENARIO), "--event-log", log).succeeds();
        open("run", log);
        assertThat(browser.text()).contains("Recorded beside replayed", "Measured");
        assertThat(browser.tooltip("timeline-0", 140, 14)).contains("of stage-0");
        assertThat(browser.tooltip("timeline-1", 140, 14)).contains("of stage-0");
        assertZooms("timeline-0");
        assertThat(browser.shown("timeline-1")).isLessThan(95);
    }

    @Test
    void aRunThatStallsSaysSoFirst() throws IOException {
        open("run", save(Cli.SCENARIO + "events: [{at: 0s, killRack: r0}, {at: 0s, killRack: r1}]"));
        assertThat(browser.text()).containsSubsequence("stalled", "Makespan").doesNotContain("NaN", "undefined");
    }

    @Test
    void aSweepMarksTheCurrentAndTheBest() throws IOException {
        open("sweep", save(Cli.SCENARIO), "--vary", WAITS, "--seeds", 3);
        assertThat(browser.text()).contains("best", "current", "seeds 1 to 3");
        assertThat(browser.tooltip("metric-0", 500, 150))
                .contains("spark.locality.wait=3s", "Mean job time", "current");
        assertThat(browser.tooltip("locality-0", 100, 150))
                .contains("spark.locality.wait=0", "Locality", "Against the current");
        browser.click("makespan");
        assertThat(browser.tooltip("metric-0", 100, 150)).contains("Makespan");
        assertZooms("metric-0");
    }

    @Test
    void twoKeysGetAHeatMapAlsoOnOneSeed() throws IOException {
        open(
                "sweep",
                save(Cli.SCENARIO),
                "--vary",
                WAITS,
                "--vary",
                "cluster.racks:cluster.cores=1:4,2:2",
                "--seeds",
                1);
        assertThat(browser.tooltip("heat", 150, 40)).contains("spark.locality.wait=0, cluster.racks:cluster.cores=2:2");
        assertThat(browser.text()).doesNotContain("NaN", "undefined");
        assertZooms("metric-1");
    }

    @Test
    void aTuningShowsItsConfLinesInLightAndDark() throws IOException {
        open("tune", save(Cli.SCENARIO), "--vary", WAITS, "--seeds", 3, "--set", "model.slowdown.ANY=1");
        assertThat(browser.text()).contains("--conf spark.locality.wait=0");
        String lineColour =
                "return echarts.getInstanceByDom(document.getElementById('metric-0')).getOption().series.at(-1).color";
        Object light = browser.script(lineColour);
        browser.preferDark(true);
        Object dark = browser.script(lineColour);
        browser.preferDark(false);
        assertThat(dark).isNotEqualTo(light);
        assertThat(browser.tooltip("metric-0", 100, 150)).contains("best");
        assertZooms("metric-0");
    }

    @Test
    void aComparisonRanksThePoliciesAndShowsTheirJobTimes() throws IOException {
        open("compare", save(Cli.SCENARIO), "--policies", "delay,no-delay", "--seeds", 3);
        assertThat(browser.tooltip("ranking-0", 200, 92)).startsWith("delay").contains("Mean job time", "current");
        assertThat(browser.tooltip("spread-0", 200, 92)).contains("Median", "99th percentile");
        assertZooms("spread-0");
    }

    @Test
    void namesStayText() throws IOException {
        String name = "</script><!--<img src=x onerror=alert(1)>{a|b}{c}&lt;\\\\u2028$&";
        open("run", save("""
                name: 'NAME'
                cluster: {hosts: [{name: 'NAME', rack: 'NAME', cores: 1}, {name: other, cores: 1}]}
                datasets: {d: {blocks: 9, hosts: ['NAME'], replication: 1}}
                rdds: {'NAME': {read: d, compute: 1s}}
                jobs: [{name: 'NAME', rdd: 'NAME'}]
                """.replace("NAME", name)));
        assertThat(browser.text()).contains("stage 0 (" + name + ")", "a core on " + name);
        assertThat(browser.tooltip("timeline-0", 135, 20)).contains("stage 0 (" + name + ")", "on " + name);
        assertThat(browser.tooltip("stages", 60, 30)).contains(name);
        assertThat(browser.count("img")).isZero();
    }
}
