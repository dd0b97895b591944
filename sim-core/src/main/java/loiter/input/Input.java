package loiter.input;

import java.nio.file.Path;
import java.util.List;
import loiter.scenario.Problem;
import loiter.scenario.Scenario;

/** A scenario or an event log with the settings that were applied to it, read and checked. It is immutable. */
public final class Input {
    private Input() {}

    @SuppressWarnings("DoNotCallSuggester")
    public static Input open(Path file) {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public static Input parse(String name, String yaml) {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public static List<Setting> readProperties(Path file) {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public Input with(List<Setting> settings) {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public Scenario scenario() {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public List<Problem> warnings() {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public List<String> ignoredKeys() {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public List<Problem> ineffectiveSettings() {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("DoNotCallSuggester")
    public String toYaml() {
        throw new UnsupportedOperationException();
    }
}
