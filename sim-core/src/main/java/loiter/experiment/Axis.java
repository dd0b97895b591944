package loiter.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import loiter.input.Setting;
import loiter.scenario.InputException;
import loiter.scenario.Problem;

/**
 * One {@code --vary} option: a key, or several that change together, and the values to try.
 *
 * @param points each has a value for every key, as it was typed
 */
public record Axis(List<String> keys, List<List<String>> points) {
    static final String OPTION = "--vary";

    public Axis {
        keys = List.copyOf(keys);
        points = points.stream().map(List::copyOf).toList();
        String name = String.join(":", keys);
        if (points.isEmpty() || keys.isEmpty() || keys.contains("")) {
            throw problem(name, "expected KEY=V1,V2,...");
        }
        Set<List<String>> seen = new HashSet<>();
        for (List<String> point : points) {
            String typed = String.join(":", point);
            if (point.size() != keys.size()) {
                throw problem(name, "expected " + keys.size() + " values joined by ':', not '" + typed + "'");
            } else if (point.contains("")) {
                throw problem(name, "a value is empty; look for a stray comma, or a space after one");
            } else if (!seen.add(point)) {
                throw problem(name, "'" + typed + "' is listed twice");
            }
        }
    }

    public static Axis of(String key, String... values) {
        return new Axis(List.of(key), Arrays.stream(values).map(List::of).toList());
    }

    /** Reads {@code KEY=V1,V2}, {@code A:B=1:8,2:4} or {@code KEY=LOW..HIGH}. Brackets and quotes keep a value whole. */
    public static Axis parse(String text) {
        Setting typed = Setting.parse(OPTION, text);
        List<String> keys = split(typed.key(), ':');
        List<List<String>> points = new ArrayList<>();
        for (String value : split(typed.value(), ',')) {
            if (keys.size() > 1) {
                points.add(split(value, ':'));
            } else {
                Ladder.expand(typed.key(), value).forEach(step -> points.add(List.of(step)));
            }
        }
        return new Axis(keys, points);
    }

    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"') {
                quoted = !quoted;
            } else if (!quoted && (c == '[' || c == '{')) {
                depth++;
            } else if (!quoted && (c == ']' || c == '}')) {
                depth--;
            } else if (!quoted && depth <= 0 && c == separator) {
                parts.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    static InputException problem(String key, String message) {
        return new InputException(new Problem(OPTION, 0, key, message));
    }
}
