package loiter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loiter.metrics.SummaryJson;
import loiter.scenario.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every bundled scenario to its result in {@code results/runs}, which {@code results/regenerate} rewrites. */
class ReferenceResultsTest {
    private static final Path RESULTS = BundledScenarios.ROOT.resolve("results/runs");
    private static final boolean REGENERATE = Boolean.getBoolean("loiter.update");

    static List<String> scenarios() throws IOException {
        return names(BundledScenarios.FOLDER, ".yaml");
    }

    private static List<String> names(Path folder, String extension) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(file -> folder.relativize(file).toString())
                    .filter(name -> name.endsWith(extension))
                    .map(name -> name.substring(0, name.length() - extension.length()))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theResultHasNotDrifted(String name) throws IOException {
        Loiter loiter = BundledScenarios.open(name);
        Scenario scenario = loiter.input().scenario();
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        new SummaryJson(
                        scenario.name(),
                        scenario.seed(),
                        loiter.run(),
                        loiter.input().ignoredKeys(),
                        null)
                .write(json);

        Path file = RESULTS.resolve(name + ".json");
        if (REGENERATE) {
            Files.createDirectories(file.getParent());
            Files.write(file, json.toByteArray());
        }
        assertThat(file)
                .as("if the change is meant, run results/regenerate")
                .usingCharset(UTF_8)
                .hasContent(json.toString(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void itOpensWithItsQuestion(String name) throws IOException {
        List<String> lines = Files.readAllLines(BundledScenarios.FOLDER.resolve(name + ".yaml"));
        assertThat(lines.stream().takeWhile(line -> line.startsWith("#"))).anyMatch(line -> line.contains("?"));
    }

    @Test
    void noResultOutlivesItsScenario() throws IOException {
        if (REGENERATE) {
            Files.createDirectories(RESULTS);
            for (String name : names(RESULTS, ".json")) {
                if (!scenarios().contains(name)) {
                    Files.delete(RESULTS.resolve(name + ".json"));
                }
            }
        }
        assertThat(names(RESULTS, ".json")).isSubsetOf(scenarios());
    }
}
