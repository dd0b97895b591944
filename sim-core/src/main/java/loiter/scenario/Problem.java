package loiter.scenario;

import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Something wrong with an input, or worth a warning.
 *
 * @param file the file, or the option that a setting came from
 * @param line counted from 1; 0 if the problem has no line
 * @param key the path of the value, such as {@code rdds.lines.compute}; empty if the problem has none
 */
public record Problem(String file, int line, String key, String message) implements Serializable {
    private static final int LONGEST_KEY = 200;
    private static final int LONGEST_MESSAGE = 1000;

    /** A problem with a file or an option as a whole. */
    public Problem(String file, String message) {
        this(file, 0, "", message);
    }

    /** One line, in the form that editors can jump from. What it quotes cannot flood or steer a terminal, and characters that cannot be seen are spelled out. */
    @Override
    public String toString() {
        String place = line > 0 ? file + ":" + line : file;
        String text = (place.isEmpty() ? "" : place + ": ")
                + (key.isEmpty() ? "" : StringUtils.abbreviateMiddle(key, "...", LONGEST_KEY) + ": ")
                + StringUtils.abbreviateMiddle(message, "...", LONGEST_MESSAGE);
        return Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ ]]")
                .matcher(text)
                .replaceAll(unseen ->
                        String.format(Locale.ROOT, "<U+%04X>", unseen.group().codePointAt(0)));
    }
}
