package loiter.scenario;

/**
 * Something wrong with an input, or worth a warning.
 *
 * @param file the file, or the option that a setting came from
 * @param line counted from 1; 0 if the problem has no line
 * @param key the path of the value, such as {@code rdds.lines.compute}; empty if the problem has none
 */
public record Problem(String file, int line, String key, String message) {

    /** A problem with a file or an option as a whole. */
    public Problem(String file, String message) {
        this(file, 0, "", message);
    }

    /** One line, in the form that editors can jump from. */
    @Override
    public String toString() {
        String place = line > 0 ? file + ":" + line : file;
        return (place.isEmpty() ? "" : place + ": ") + (key.isEmpty() ? "" : key + ": ") + message;
    }
}
