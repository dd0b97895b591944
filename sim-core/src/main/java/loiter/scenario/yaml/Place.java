package loiter.scenario.yaml;

import loiter.scenario.Problem;

/** Where a value was written: a file and a line from 1, or an option and the line 0. */
public record Place(String file, int line) {
    /** The place of a value that Loiter made itself. */
    public static final Place NOWHERE = new Place("", 0);

    public Problem problem(String key, String message) {
        return new Problem(file, line, key, message);
    }
}
