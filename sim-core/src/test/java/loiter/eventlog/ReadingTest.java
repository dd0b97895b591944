package loiter.eventlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.scenario.InputException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
    @TempDir
    Path folder;

    private String log;
    private Map<String, Long> metrics;

    @BeforeEach
    void readCleanLog() throws IOException {
        log = Logs.text("formats/app.zstd");
        metrics = Logs.recorded(Input.open(Logs.resource("formats/app.zstd"))).metrics();
    }

    private void assertSameAsClean(Path file) {
        Input input = Input.open(file);
        assertThat(Logs.recorded(input).metrics()).isEqualTo(metrics);
        assertThat(input.warnings()).isEmpty();
    }

    private Path save(String name, String text) throws IOException {
        return Logs.save(folder.resolve(name), text);
    }

    private String without(String event) {
        return log.lines().filter(line -> !line.contains(event)).collect(Collectors.joining("\n"));
    }

    @ParameterizedTest
    @CsvSource({"app.lz4,2179", "app.lzf,2390", "app.snappy,1829", "app.zstd,2156"})
    void readsWhatSparkCompressed(String name, long makespan) {
        assertThat(Logs.recorded(Input.open(Logs.resource("formats/" + name))).metrics())
                .containsEntry("makespan_ms", makespan)
                .containsEntry("jobs", 2L)
                .containsEntry("tasks", 12L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "app",
                "app.gz",
                "APP.ZST",
                "my app.lz4",
                "app.snappy",
                "app.lzf",
                "app.json",
                "app.zstd.inprogress"
            })
    void readsEachExtension(String name) throws IOException {
        assertSameAsClean(save(name, log));
    }

    @Test
    void readsCompressedLogThatIsInProgress() throws IOException {
        assertSameAsClean(Files.move(save("app.lz4", log), folder.resolve("app.lz4.inprogress")));
    }

    @Test
    void readsLogAsWindowsSavesIt() throws IOException {
        assertSameAsClean(save("app", "\uFEFF" + log.replace("\n", "\r\n\r\n")));
        assertSameAsClean(Files.writeString(
                folder.resolve("wide"), "\uFEFF" + log.replace("\n", "\r\n"), StandardCharsets.UTF_16LE));
    }

    @Test
    void readsLogThatAnotherProgramHasRewritten() throws IOException {
        assertSameAsClean(save("returns", log.replace('\n', '\r')));
        assertSameAsClean(save("quoted", log.replaceAll("\":(\\d+)([,}])", "\":\"$1\"$2")));
        assertSameAsClean(save("fractions", log.replaceAll("\":(\\d+)([,}])", "\": $1.0$2")));
    }

    @Test
    void ordersRolledFilesByNumber() throws IOException {
        List<String> lines = log.lines().toList();
        for (int part = 0; part < 11; part++) {
            List<String> own = lines.subList(part * lines.size() / 11, (part + 1) * lines.size() / 11);
            save("eventlog_v2_app/events_" + (part + 1) + "_app.zstd", String.join("\n", own));
        }
        save("eventlog_v2_app/appstatus_app", "");
        save("eventlog_v2_app/.events_1_app.zstd.crc", "crc");
        assertSameAsClean(folder.resolve("eventlog_v2_app"));
    }

    @Test
    void readsTheBareFileOfDatabricksLast() throws IOException {
        int middle = log.indexOf('\n', log.length() / 2) + 1;
        save("cluster/eventlog-2024-06-15--15-00.gz", log.substring(0, middle));
        save("cluster/eventlog", log.substring(middle));
        assertSameAsClean(folder.resolve("cluster"));
    }

    @Test
    void readsZippedRollingFolder() throws IOException {
        Path zip = folder.resolve("download.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            out.putNextEntry(new ZipEntry("__MACOSX/._junk"));
            out.putNextEntry(new ZipEntry("eventlog_v2_app/events_1_app.zstd"));
            Files.copy(Logs.resource("formats/app.zstd"), out);
        }
        assertSameAsClean(zip);
    }

    @Test
    void skipsUnknownEventsAndHugeStrings() throws IOException {
        String plan = "x".repeat(25 << 20);
        assertSameAsClean(save(
                "app",
                log.replace("\"Job ID\":", "\"New\":{\"a\":[1,{}]},\"Job ID\":")
                        + "{\"plan\": \"" + plan + "\", \"Event\": \"com.vendor.Plan\"}\n"
                        + "{\"Event\": \"VendorDone\"}"));
    }

    @Test
    void warnsOnceOfCutLineAndOpenJob() throws IOException {
        Input input = Input.open(save("app", log.substring(0, log.lastIndexOf("SparkListenerJobEnd") + 30)));

        assertThat(input.warnings()).singleElement().asString().contains("last line is cut off", "1 job has no end");
        assertThat(Logs.recorded(input).metrics()).containsEntry("jobs", 2L);
        assertThat(Logs.run(input).get(Metric.JOBS)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"app.gz", "app.lz4", "app.snappy", "app.lzf", "app.zstd"})
    void keepsWhatComesBeforeCutInCompressedData(String name) throws IOException {
        byte[] whole = Files.readAllBytes(save(name, Logs.text("runs/hot.zstd")));
        Input input = Input.open(Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length * 2 / 3)));

        assertThat(input.warnings()).hasSize(1);
        assertThat(Logs.run(input).get(Metric.TASKS)).isGreaterThan(20);
    }

    @Test
    void replaysTasksOfExecutorsWhoseArrivalIsMissing() throws IOException {
        Input input = Input.open(save("app", without("SparkListenerExecutorAdded")));

        assertThat(input.warnings()).singleElement().asString().contains("2 executors whose arrival is not logged");
        assertThat(Logs.run(input).get(Metric.TASKS)).isEqualTo(12);
    }

    @Test
    void runsLogInWhichNoJobEnded() throws IOException {
        Input input = Input.open(save("app", without("SparkListenerJobEnd")));

        assertThat(Logs.run(Input.parse("app.yaml", input.toYaml())).get(Metric.TASKS))
                .isZero();
    }

    @Test
    void takesJobTimesFromTasksInLogsBeforeSparkGaveThem() throws IOException {
        String old = without("SparkListenerLogStart")
                .replaceAll("(\"Job ID\":\\d+),\"(Submission|Completion) Time\":\\d+", "$1")
                .replaceAll("\"Parent IDs\":\\[[\\d,]*],", "");
        Input input = Input.open(save("app", old));

        assertThat(input.scenario().sparkVersion().major()).isEqualTo(1);
        assertThat(Logs.makespan(input)).isBetween(1900.0, 2200.0);
    }

    @Test
    void refusesWhatIsNoEventLog() throws IOException {
        Files.copy(Logs.resource("formats/app.zstd"), folder.resolve("misnamed"));
        try (OutputStream out = Files.newOutputStream(folder.resolve("one-line"))) {
            out.write("x".repeat(20 << 20).getBytes(StandardCharsets.UTF_8));
        }
        save("empty", "");
        save("driver.log", "24/06/15 INFO SparkContext: Running Spark\n".repeat(1000));
        save("other.json", "{\"Event\": \"login\"}\n");
        for (String name : List.of("misnamed", "one-line", "empty", "driver.log", "other.json")) {
            assertThatThrownBy(() -> Input.open(folder.resolve(name)), name)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("is not a Spark event log");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.gz", "a.zstd", "a.lz4", "a.lzf", "a.snappy", "a.zip"})
    void refusesFileThatIsNotWhatItsExtensionSays(String name) throws IOException {
        Path file = Files.writeString(folder.resolve(name), log);

        assertThatThrownBy(() -> Input.open(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("event log");
    }

    @Test
    void refusesSeveralApplications() throws IOException {
        save("logs/app-1", log);
        save("logs/app-2", log);
        Path joined = save("joined", log + Logs.text("formats/app.lz4"));

        assertThatThrownBy(() -> Input.open(folder.resolve("logs"))).hasMessageContaining("such as app-2");
        assertThatThrownBy(() -> Input.open(joined)).hasMessageContaining("more than one application");
    }

    @Test
    void refusesStageBeyondTheLimit() throws IOException {
        Path file = save("app", log.replaceFirst("\"Number of Tasks\":\\d+", "\"Number of Tasks\":2000000000"));

        assertThatThrownBy(() -> Input.open(file)).hasMessageContaining("limit of 2,000,000 partitions");
    }
}
