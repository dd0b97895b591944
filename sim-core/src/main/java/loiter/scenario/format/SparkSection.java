package loiter.scenario.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import loiter.conf.InvalidValueException;
import loiter.conf.Key;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.conf.SparkVersion;
import loiter.scenario.Spelling;
import loiter.scenario.schema.JsonSchema;
import loiter.scenario.schema.Type;
import loiter.scenario.schema.Value;
import loiter.scenario.yaml.Node;
import loiter.scenario.yaml.Place;
import org.jspecify.annotations.Nullable;

/** A {@code spark} section: Spark's keys, of which Loiter models some and only lists the others. */
final class SparkSection implements Type<Map<String, Value>> {
    static final String PREFIX = "spark.";

    /** Stands for the value of an unmodelled key wherever a scenario is written, since it may be a password. */
    private static final String WITHHELD = "ignored";

    private static final int TYPO_EDITS = 2;
    private static final int ANY_EDITS = 100;

    /** Loiter models every key that starts like this, so any other is a mistake. */
    private static final String CLOSED_FAMILY = "spark.locality";

    @Override
    public Map<String, Value> read(Value section) {
        Map<String, Value> settings = new LinkedHashMap<>();
        for (Value entry : section.entries("a mapping such as 'spark.locality.wait: 3s'")) {
            String mistake = mistake(entry.key());
            if (mistake == null) {
                settings.put(entry.key(), entry);
            } else {
                entry.problem(mistake);
            }
        }
        return settings;
    }

    /** What is wrong with a key, or null if Loiter models it or it may well be one of Spark's many others. */
    static @Nullable String mistake(String name) {
        if (SparkKeys.named(name) != null) {
            return null;
        }
        if (name.contains("=") || name.contains(": ") || name.contains(" ")) {
            return "write the key, a colon and a space, and then the value";
        }
        boolean hasPrefix = name.startsWith(PREFIX);
        List<String> modelled = SparkKeys.names();
        Optional<String> meant = Spelling.nearest(
                        name, modelled, name.startsWith(CLOSED_FAMILY) ? ANY_EDITS : TYPO_EDITS)
                .or(() -> Spelling.nearest(
                        hasPrefix ? name.replace(".enabled", "") : PREFIX + name,
                        modelled,
                        hasPrefix ? 0 : TYPO_EDITS));
        if (meant.isPresent()) {
            return "Spark has no such key; did you mean '" + meant.get() + "'?";
        }
        return hasPrefix ? null : "Spark's keys are written in full, starting with '" + PREFIX + "'";
    }

    /** The settings that Loiter models and that the version reads, with valid values. The others are ignored. */
    static Map<String, Value> modelled(Map<String, Value> settings, SparkVersion version, Set<String> ignored) {
        Map<String, Value> modelled = new LinkedHashMap<>();
        for (Map.Entry<String, Value> setting : settings.entrySet()) {
            Key<?> key = SparkKeys.named(setting.getKey());
            Value value = setting.getValue();
            if (key == null) {
                ignored.add(setting.getKey());
            } else if (!key.namesIn(version).contains(setting.getKey())) {
                ignored.add(setting.getKey());
                List<String> names = key.namesIn(version);
                value.idle("Spark " + version + " does not read it"
                        + (names.isEmpty() ? "" : "; its name there is " + names.get(0)));
            } else {
                try {
                    key.parse(value.text("a value"), version);
                    warnOfBareWait(key, value);
                    modelled.put(setting.getKey(), value);
                } catch (InvalidValueException e) {
                    value.problem(e.reason());
                }
            }
        }
        return modelled;
    }

    /** Whoever writes a wait of 3 means seconds, and Spark does not. */
    private static void warnOfBareWait(Key<?> key, Value value) {
        String text = value.text("a value").strip();
        if (key.name().startsWith(CLOSED_FAMILY) && text.matches("[1-9]\\d?")) {
            value.warn("Spark reads " + text + " as " + text + "ms; for seconds, write " + text + "s");
        }
    }

    /** The name, and the others that Spark has for the same setting. */
    static List<String> namesOf(String name) {
        Key<?> key = SparkKeys.named(name);
        return key == null ? List.of(name) : key.names();
    }

    static Node.Mapping without(Node.Mapping section, String name) {
        Map<String, Node> rest = new LinkedHashMap<>(section.entries());
        namesOf(name).forEach(rest::remove);
        return new Node.Mapping(rest, section.place());
    }

    static Node.Mapping withholdUnmodelled(Node.Mapping section) {
        Map<String, Node> entries = new LinkedHashMap<>(section.entries());
        entries.values().removeIf(value -> value instanceof Node.Empty empty && empty.erases());
        entries.replaceAll((name, value) -> SparkKeys.named(name) == null ? new Node.Scalar(WITHHELD) : value);
        return new Node.Mapping(entries, section.place());
    }

    /** The pools of an application are written with it, so the path of their file is not. */
    static Node.Mapping write(SparkConf conf) {
        Map<String, Node> entries = new LinkedHashMap<>();
        conf.values().forEach((name, text) -> entries.put(name, new Node.Scalar(text)));
        entries.remove(SparkKeys.SCHEDULER_ALLOCATION_FILE.name());
        entries.keySet().removeIf(name -> mistake(name) != null);
        return withholdUnmodelled(new Node.Mapping(entries, Place.NOWHERE));
    }

    @Override
    public Node write(Map<String, Value> settings) {
        Map<String, Node> entries = new LinkedHashMap<>();
        settings.forEach((name, value) -> entries.put(name, value.node()));
        return new Node.Mapping(entries, Place.NOWHERE);
    }

    @Override
    public Node merge(Node base, Node own) {
        if (!(base instanceof Node.Mapping under) || !(own instanceof Node.Mapping over)) {
            return own;
        }
        Map<String, Node> merged = new LinkedHashMap<>(under.entries());
        over.entries().keySet().forEach(name -> namesOf(name).forEach(merged::remove));
        merged.putAll(over.entries());
        return new Node.Mapping(merged, over.place());
    }

    /** The section's own key, {@code spark}, is also the start of the setting's name. */
    @Override
    public Node set(@Nullable Node current, String path, Node value) {
        String name = path.startsWith(PREFIX) ? path : PREFIX + path;
        if (SparkKeys.named(name) == null) {
            String mistake = mistake(name);
            throw new InvalidValueException(
                    mistake != null
                            ? mistake
                            : "Loiter does not model this key, so it would have no effect"
                                    + Spelling.suggestion(name, SparkKeys.names()));
        }
        return merge(Node.Mapping.orEmpty(current, value.place()), Node.Mapping.of(name, value));
    }

    @Override
    public JsonSchema jsonSchema() {
        JsonSchema schema = JsonSchema.nullOr("object");
        SparkKeys.all().forEach(key -> schema.property(key.name(), JsonSchema.anything()));
        return schema.namesMatch("^spark[.]");
    }
}
