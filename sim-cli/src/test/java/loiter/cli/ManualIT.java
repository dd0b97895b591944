package loiter.cli;

import static loiter.cli.Cli.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import loiter.experiment.Shell;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each page of the manual in a copy of the checkout.
 *
 * <ul>
 *   <li>A {@code sh} block is run, less its lines for git and Maven. A {@code shell} block is not.
 *   <li>A {@code text} block right below it has to be part of its output, with {@code ...} for what is left out.
 *   <li>A {@code yaml} block that starts with {@code name:} is saved under that name, and run.
 * </ul>
 */
@DisabledOnOs(OS.WINDOWS)
class ManualIT {
    private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```\\s*(?:^```text\\n(.*?)^```)?");
    private static final Pattern SCENARIO_NAME = Pattern.compile("name: *([\\w.-]+)");

    static Path home;

    @BeforeAll
    static void unpack(@TempDir Path parent) throws Exception {
        home = Archive.unpackIn(parent.resolve("loiter home"));
    }

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(CHECKOUT.resolve("docs"))) {
            return Stream.concat(Stream.of("README.md"), docs.map(page -> "docs/" + page.getFileName()))
                    .filter(page -> page.endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void worksAsWritten(String page, @TempDir Path copy) throws Exception {
        shell(copy, """
                tar -C %1$s --exclude=target --exclude=.git -cf - . | tar -xf -
                mkdir target
                ln %2$s/lib/loiter.jar target/loiter.jar
                cat > loiter <<'END'
                #!/bin/sh
                exec %2$s/bin/loiter "$@"
                END
                """.formatted(Shell.quote(CHECKOUT.toString()), Shell.quote(home.toString())))
                .succeeds();
        for (MatchResult block : BLOCK.matcher(Files.readString(CHECKOUT.resolve(page)))
                .results()
                .toList()) {
            if (block.group(1).equals("sh")) {
                String output = run(copy, block.group(2).replaceAll("(?m)^(git|mvn) .*$", ""));
                if (block.group(3) != null) {
                    assertThat(output)
                            .containsSubsequence(block.group(3).strip().split("\\s*\\.\\.\\.\\s*"));
                }
            } else if (block.group(1).equals("yaml") && block.group(2).startsWith("name:")) {
                String file = SCENARIO_NAME
                                .matcher(block.group(2))
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1) + ".yaml";
                Files.writeString(copy.resolve(file), block.group(2));
                run(copy, "./loiter run " + file);
            }
        }
    }

    private static String run(Path folder, String script) throws Exception {
        Cli done = shell(folder, "exec 2>&1\n" + script);
        assertThat(done.status()).as("%s%n%s", script, done.out()).isZero();
        return done.out();
    }
}
