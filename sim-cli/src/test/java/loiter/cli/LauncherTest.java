package loiter.cli;

import static loiter.cli.Cli.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** When {@code ./loiter} builds. Maven and the JVM's own script are mocks here; {@link ArchiveIT} tries the latter. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    @BeforeEach
    void makeCheckout() throws Exception {
        Path checkout = Files.createDirectory(folder.resolve("a checkout"));
        Files.copy(Path.of("../loiter"), checkout.resolve("loiter"));
        shell(folder, """
                mkdir bin
                cat > bin/mvn <<'END'
                #!/bin/sh
                echo "Maven's chatter"
                echo >> ../builds
                if [ -e sim-core/src/main/Broken.java ]; then echo "[ERROR] Broken.java"; exit 1; fi
                mkdir -p sim-cli/target/launcher && touch sim-cli/target/launcher/loiter.jar
                END
                ln -s "$PWD/a checkout/loiter" bin/loiter
                chmod +x bin/*
                cd "a checkout"
                mkdir -p sim-core/src/main sim-cli/src/main sim-cli/src/dist/bin scenarios
                touch pom.xml sim-core/pom.xml sim-cli/pom.xml sim-core/src/main/A.java
                echo 'test -f "$LOITER_JAR" && printf "<%s>" "$@"' > sim-cli/src/dist/bin/loiter
                """).succeeds();
    }

    private Cli launch(String script) throws Exception {
        return shell(folder, "PATH=\"$PWD/bin:$PATH\"; sources='a checkout/sim-core/src/main'\n" + script);
    }

    private int builds() throws IOException {
        return Files.readAllLines(folder.resolve("builds")).size();
    }

    @Test
    void buildsQuietlyAndOnlyWhenTheSourcesChange() throws Exception {
        assertThat(launch("loiter run 'a b' '*'; loiter ''")).isEqualTo(new Cli(0, "<run><a b><*><>", ""));
        launch("touch \"$sources/A.java\"; loiter").succeeds();
        assertThat(builds()).isEqualTo(1);
        launch("echo edited > \"$sources/A.java\"; loiter; rm \"$sources/A.java\"; loiter")
                .succeeds();
        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void aFailedBuildShowsItsErrorsAndRunsNothing() throws Exception {
        Cli failed = launch("loiter > /dev/null; touch \"$sources/Broken.java\"; loiter run");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("[ERROR] Broken.java", "the build failed");
    }

    @Test
    void launchesAtOnceShareOneBuild() throws Exception {
        assertThat(launch("loiter x & loiter x & loiter x & wait")).isEqualTo(new Cli(0, "<x><x><x>", ""));
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void takesOverFromABuildThatWasKilled() throws Exception {
        Cli next = launch("mkdir 'a checkout/target'; sh -c 'echo $$' > 'a checkout/target/build.lock'; loiter x");
        assertThat(next.out()).isEqualTo("<x>");
    }
}
