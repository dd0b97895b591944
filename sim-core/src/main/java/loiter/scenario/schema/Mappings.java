package loiter.scenario.schema;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import loiter.conf.InvalidValueException;
import loiter.scenario.Spelling;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** What the types that are mappings or lists have in common. */
final class Mappings {
    private Mappings() {}

    /** Merges key by key. A key with nothing after it keeps what the base has, and {@code null} removes that. */
    static Node merge(Node base, Node own, Function<String, Type<?>> typeOfKey) {
        if (!(base instanceof Node.Mapping under) || !(own instanceof Node.Mapping over)) {
            return own;
        }
        Map<String, Node> merged = new LinkedHashMap<>(under.entries());
        over.entries().forEach((key, value) -> {
            Node old = under.get(key);
            if (old == null) {
                merged.put(key, value);
            } else if (!(value instanceof Node.Empty empty)) {
                merged.put(key, typeOfKey.apply(key).merge(old, value));
            } else if (empty.erases()) {
                merged.remove(key);
            }
        });
        return new Node.Mapping(merged, over.place());
    }

    /** The longest name that a path starts with, since a name may hold dots itself; null if there is none. */
    static @Nullable String leadingName(String path, Iterable<String> names) {
        String longest = null;
        for (String name : names) {
            boolean leads =
                    path.startsWith(name) && (path.length() == name.length() || path.charAt(name.length()) == '.');
            if (leads && (longest == null || name.length() > longest.length())) {
                longest = name;
            }
        }
        return longest;
    }

    static String firstStep(String path) {
        int dot = path.indexOf('.');
        return dot < 0 ? path : path.substring(0, dot);
    }

    /** The rest of a path after its leading name. */
    static String after(String name, String path) {
        if (path.length() == name.length() + 1) {
            throw new InvalidValueException("a key cannot end with a dot");
        }
        return path.substring(Math.min(name.length() + 1, path.length()));
    }

    static InvalidValueException noSuchName(String path, Collection<String> names) {
        String name = firstStep(path);
        String hint = Spelling.suggestion(name, names);
        if (hint.isEmpty() && !names.isEmpty()) {
            hint = "; the input has " + names.stream().limit(8).collect(Collectors.joining(", "))
                    + (names.size() > 8 ? " and more" : "");
        }
        return new InvalidValueException("nothing here is named '" + name + "'" + hint);
    }
}
