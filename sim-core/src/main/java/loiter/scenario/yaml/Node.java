package loiter.scenario.yaml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable YAML value. Scalars stay text, so that the field decides what {@code 3.10} or {@code no} means. */
public sealed interface Node {
    Place place();

    /** The entry of a mapping; null if this is no mapping, or the entry is missing or has no value. */
    default @Nullable Node get(String key) {
        return null;
    }

    /** Text. */
    record Scalar(String text, Place place) implements Node {
        public Scalar(String text) {
            this(text, Place.NOWHERE);
        }
    }

    /**
     * No value.
     *
     * @param erases whether it was spelled out as {@code null}, and so also removes what it overrides
     */
    record Empty(boolean erases, Place place) implements Node {}

    /** A list. */
    record Sequence(List<Node> items, Place place) implements Node {
        public Sequence(List<Node> items) {
            this(items, Place.NOWHERE);
        }
    }

    /** Values by key, in the order in which they were written. */
    record Mapping(Map<String, Node> entries, Place place) implements Node {
        public static Mapping of(String key, Node value) {
            return new Mapping(Collections.singletonMap(key, value), value.place());
        }

        /** The node if it is a mapping, and otherwise an empty one. */
        public static Mapping orEmpty(@Nullable Node node, Place place) {
            return node instanceof Mapping mapping ? mapping : new Mapping(Collections.emptyMap(), place);
        }

        @Override
        public @Nullable Node get(String key) {
            Node value = entries.get(key);
            return value instanceof Empty ? null : value;
        }

        public Mapping with(String key, Node value) {
            Map<String, Node> changed = new LinkedHashMap<>(entries);
            changed.put(key, value);
            return new Mapping(changed, place);
        }

        public Mapping without(String key) {
            Map<String, Node> changed = new LinkedHashMap<>(entries);
            changed.remove(key);
            return new Mapping(changed, place);
        }
    }

    /** What text stands for when it is written without quotes. */
    static Node plain(String text, Place place) {
        return switch (text) {
            case "" -> new Empty(false, place);
            case "~", "null", "Null", "NULL" -> new Empty(true, place);
            default -> new Scalar(text, place);
        };
    }
}
