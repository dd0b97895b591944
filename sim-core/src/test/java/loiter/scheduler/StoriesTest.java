package loiter.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loiter.input.Input;
import loiter.simulation.Simulation;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each story is a scenario, a line of four dashes, and the decisions that follow. With {@code -Dloiter.update=true} the
 * decisions are rewritten, to be read as a diff.
 */
class StoriesTest {
    private static final String DIVIDER = "----\n";

    @TestFactory
    List<DynamicTest> stories() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/stories"))) {
            return files.sorted()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)))
                    .toList();
        }
    }

    private static void check(Path file) throws IOException {
        String story = Files.readString(file);
        String scenario = story.substring(0, story.indexOf(DIVIDER));
        Transcript transcript = new Transcript();
        Simulation.run(Input.parse("story", scenario).scenario(), transcript);
        String told = scenario + DIVIDER + String.join("\n", transcript.lines) + "\n";
        if (Boolean.getBoolean("loiter.update")) {
            Files.writeString(file, told);
        }
        assertThat(told).isEqualTo(Files.readString(file));
    }
}
