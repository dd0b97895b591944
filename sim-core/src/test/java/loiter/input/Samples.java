package loiter.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.util.List;
import loiter.Typed;
import loiter.scenario.InputException;
import loiter.scenario.Problem;
import loiter.scenario.format.ScenarioWriter;

/** Inputs that the tests start from. */
final class Samples {
    static final Path FOLDER = Path.of("src/test/resources/inputs");

    static final String SMALL = """
            cluster: {racks: 2, hostsPerRack: 2, cores: 2}
            datasets:
              logs: {blocks: 8}
            rdds:
              lines: {read: logs, compute: 1s}
            jobs:
              - {name: scan, rdd: lines}
            """;

    private Samples() {}

    static Input file(String name) {
        return Input.open(FOLDER.resolve(name + ".yaml"));
    }

    static Input parse(String yaml) {
        return Input.parse("test.yaml", yaml);
    }

    /** Applies settings that are separated by {@code " ; "}. */
    static Input with(Input input, String settings) {
        return Typed.with(input, settings.split(" ; ", -1));
    }

    static List<String> problems(Runnable reading) {
        InputException refusal = catchThrowableOfType(InputException.class, reading::run);
        assertThat(refusal).as("a refusal").isNotNull();
        return refusal.problems().stream().map(Problem::toString).toList();
    }

    static void assertOneProblem(Runnable reading, String... words) {
        assertThat(problems(reading)).singleElement().asString().contains(words);
    }

    static void assertReadsBack(Input input) {
        Input resolved = Input.parse("resolved.yaml", input.toYaml());
        assertThat(resolved.scenario()).isEqualTo(input.scenario());
        assertThat(resolved.ignoredKeys()).isEqualTo(input.ignoredKeys());
        assertThat(parse(ScenarioWriter.write(input.scenario())).scenario()).isEqualTo(input.scenario());
    }
}
