package loiter.cli;

import static loiter.cli.Cli.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import loiter.experiment.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Follows the page on writing a policy, with the jar that this build made. */
@DisabledOnOs(OS.WINDOWS)
class PolicyPageIT {
    private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    private static String block(String language) throws IOException {
        String page = Files.readString(CHECKOUT.resolve("docs/writing-a-policy.md"));
        int start = page.indexOf('\n', page.indexOf("```" + language));
        return page.substring(start, page.indexOf("```", start));
    }

    @Test
    void theExampleCompilesAndRuns(@TempDir Path folder) throws Exception {
        Archive.unpackIn(folder.resolve("home"));
        shell(folder, """
                mkdir target scenarios
                cp home/lib/loiter.jar target
                ln -s home/bin/loiter loiter
                cp %s scenarios
                """.formatted(Shell.quote(
                        CHECKOUT.resolve("scenarios/sweet-spot.yaml").toString())))
                .succeeds();
        String tools = "PATH=" + Shell.quote(System.getProperty("java.home") + "/bin") + ":$PATH\n";

        Files.writeString(folder.resolve("Deadline.java"), block("java"));
        assertThat(shell(folder, tools + block("shell")).succeeds().out())
                .containsPattern("(?m)^deadline +\\d")
                .contains("policy.patience");

        Files.writeString(
                folder.resolve("Deadline.java"), block("java").replace("round.wakeAt(deadline)", "round.wakeAt(0)"));
        Cli broken = shell(folder, tools + block("shell"));
        assertThat(broken.status()).isEqualTo(1);
        assertThat(broken.err())
                .contains("policy deadline failed", "(Deadline.java:")
                .doesNotContain("\tat ");
    }
}
