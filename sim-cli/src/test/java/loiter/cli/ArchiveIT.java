package loiter.cli;

import static loiter.cli.Cli.contents;
import static loiter.cli.Cli.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The unpacked archive, through a link and from another folder. */
@EnabledOnOs(OS.LINUX)
class ArchiveIT {
    static Path home;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack(@TempDir Path parent) throws Exception {
        home = Archive.unpackIn(parent);
    }

    @BeforeEach
    void link() throws IOException {
        Files.createSymbolicLink(folder.resolve("loiter"), home.resolve("bin/loiter"));
        Files.writeString(folder.resolve("small.yaml"), Cli.SCENARIO);
    }

    @AfterEach
    void unlink() throws IOException {
        Files.delete(folder.resolve("loiter"));
    }

    @Test
    void holdsWhatAUserNeeds() throws Exception {
        for (String file : List.of("bin/loiter.cmd", "LICENSE", "examples/hot-host.yaml", "docs/commands.md")) {
            assertThat(home.resolve(file)).isRegularFile();
        }
        assertThat(home.resolve("completion/loiter.bash")).content().contains("sweep", "--vary");
        assertThat(shell(folder, "./loiter --version").out()).matches("Loiter \\d+\\.\\d+\\.\\d+.*\n");
        assertThat(shell(folder, "./loiter examples hot-host > a.yaml; ./loiter run a.yaml")
                        .succeeds()
                        .out())
                .startsWith("hot-host: ");
    }

    @Test
    void sharesClassDataAndKeepsQuietWhenItCannot() throws Exception {
        Cli shared = shell(folder, "JAVA_OPTS=-Xlog:class+load:file=classes.log ./loiter run small.yaml --json");
        assertThat(folder.resolve("classes.log")).content().contains("loiter.cli.Main source: shared objects file");
        for (String options : List.of("-XX:+UseG1GC -Xmx64m", "-XX:-UseCompressedOops -XX:+UseSerialGC")) {
            assertThat(shell(folder, "JAVA_OPTS='" + options + "' ./loiter run small.yaml --json"))
                    .isEqualTo(new Cli(0, shared.out(), ""));
        }
    }

    @Test
    void givesTheSameBytesInAnyLocale() throws Exception {
        Files.writeString(folder.resolve("small.yaml"), Cli.SCENARIO.replace("small", "İş 日本語"));
        Cli runs = shell(folder, """
                cp small.yaml größe.yaml
                LC_ALL=C ./loiter run größe.yaml --out a
                JAVA_OPTS='-Duser.language=tr -Duser.country=TR' ./loiter run größe.yaml --out b
                JAVA_OPTS='-Duser.language=ar -Duser.country=EG -Duser.timezone=Asia/Tokyo' ./loiter run größe.yaml --out c
                rm größe.yaml
                """);
        assertThat(runs.succeeds().out()).startsWith("İş 日本語: ");
        assertThat(contents(folder.resolve("a")))
                .isEqualTo(contents(folder.resolve("b")))
                .isEqualTo(contents(folder.resolve("c")));
    }

    @Test
    void aFullDiskGetsOneLineAndKeepsTheEarlierResults() throws Exception {
        shell(folder, "./loiter run small.yaml --out out").succeeds();
        Map<String, String> before = contents(folder.resolve("out"));
        for (String script : List.of(
                "./loiter run small.yaml > /dev/full",
                "ulimit -f 20; ./loiter run small.yaml --set datasets.data.blocks=2000 --out out")) {
            Cli full = shell(folder, script);
            assertThat(full.status()).isEqualTo(1);
            assertThat(full.err()).hasLineCount(1).startsWith("error: cannot ");
        }
        assertThat(contents(folder.resolve("out"))).isEqualTo(before);
    }

    @Test
    void aRunThatDoesNotFitSaysHowToRaiseTheHeap() throws Exception {
        Cli run = shell(
                folder, "JAVA_OPTS=-Xmx24m ./loiter run small.yaml --set datasets.data.blocks=10000000 --out out");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("JAVA_OPTS=-Xmx");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aStoppedSweepLeavesOnlyItsFinishedRuns() throws Exception {
        shell(folder, """
                ./loiter sweep small.yaml --set datasets.data.blocks=20000 --vary spark.locality.wait=0,1s --seeds 5000 --out out &
                while kill -0 $! && [ ! -s out/.loiter-journal ]; do sleep 0.1; done
                kill $!
                wait
                """).succeeds();
        assertThat(folder.resolve("out").toFile().list()).containsExactly(".loiter-journal");
    }
}
