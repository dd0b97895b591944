package loiter.input;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import loiter.scenario.InputException;
import loiter.scenario.Problem;

/** A {@code spark-defaults.conf}, read as spark-submit reads it: as Java properties, with values trimmed. */
final class PropertiesFile {
    private PropertiesFile() {}

    /** The settings in order. A later one replaces an earlier, and keys that are not Spark's are kept for the list. */
    static List<Setting> read(Path file) {
        List<String> lines = TextFile.lines(file);
        List<Setting> settings = new ArrayList<>();
        int next = 0;
        while (next < lines.size()) {
            int first = next++;
            while (next < lines.size() && !isComment(lines.get(first)) && continues(lines.get(next - 1))) {
                next++;
            }
            // One entry at a time, because Properties keeps neither order nor lines.
            Properties entry = new Properties();
            try {
                entry.load(new StringReader(String.join("\n", lines.subList(first, next))));
            } catch (IOException | IllegalArgumentException e) {
                throw new InputException(new Problem(
                        file.toString(),
                        first + 1,
                        "",
                        "a backslash and a u must start a Unicode escape; write other backslashes twice"));
            }
            for (String key : entry.stringPropertyNames()) {
                settings.add(new Setting(key, entry.getProperty(key, "").strip(), file.toString(), first + 1));
            }
        }
        return List.copyOf(settings);
    }

    private static boolean isComment(String line) {
        return line.stripLeading().startsWith("#") || line.stripLeading().startsWith("!");
    }

    private static boolean continues(String line) {
        int end = line.length();
        while (end > 0 && line.charAt(end - 1) == '\\') {
            end--;
        }
        return (line.length() - end) % 2 == 1;
    }
}
