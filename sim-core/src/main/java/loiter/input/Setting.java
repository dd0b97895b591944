package loiter.input;

import loiter.scenario.InputException;

/**
 * One override: a {@code spark.*} key or a scenario path, and its value as it was typed.
 *
 * @param source the option or the file that it came from, for messages
 * @param line its line in a properties file, or 0 if it was given by itself
 */
public record Setting(String key, String value, String source, int line) {

    /** A setting as {@code --set} gives it. */
    public Setting(String key, String value) {
        this(key, value, "--set", 0);
    }

    /** Reads {@code KEY=VALUE}, as typed after an option. */
    public static Setting parse(String option, String text) {
        int equals = text.indexOf('=');
        if (equals <= 0) {
            throw new InputException(option, "expected KEY=VALUE, not '" + text + "'");
        }
        return new Setting(
                text.substring(0, equals).strip(), text.substring(equals + 1).strip(), option, 0);
    }

    /** Whether it is one line of a whole configuration, which may hold keys that Loiter has no use for. */
    public boolean isFromFile() {
        return line > 0;
    }

    @Override
    public String toString() {
        return key + "=" + value;
    }
}
