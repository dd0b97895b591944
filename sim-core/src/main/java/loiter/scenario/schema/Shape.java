package loiter.scenario.schema;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import loiter.conf.InvalidValueException;
import loiter.scenario.Spelling;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** A mapping with a fixed set of keys. Its fields are declared on it once, as constants. */
public final class Shape implements Type<Section> {
    /** Keys that start like this hold anchors, and mean nothing by themselves. */
    public static final String EXTENSION = "x-";

    private final String noun;
    private final Map<String, Field<?>> fields = new LinkedHashMap<>();

    /** The noun, with its article, says in messages what the mapping describes. */
    public Shape(String noun) {
        this.noun = noun;
    }

    public <T> Field<T> field(String name, Type<T> type, String description) {
        return add(new Field<>(name, type, null, description));
    }

    public <T> Field<T> field(String name, Type<T> type, T fallback, String description) {
        return add(new Field<>(name, type, fallback, description));
    }

    /** Takes a field that another shape has too. */
    public <T> Field<T> add(Field<T> field) {
        fields.put(field.name(), field);
        return field;
    }

    @Override
    public Section read(Value value) {
        boolean hasUnknownKeys = false;
        for (Value entry : value.entries(noun + " with keys such as " + firstKeys())) {
            if (!fields.containsKey(entry.key()) && !entry.key().startsWith(EXTENSION)) {
                entry.problem(unknown(entry.key()));
                hasUnknownKeys = true;
            }
        }
        return new Section(value, hasUnknownKeys);
    }

    private String firstKeys() {
        Iterator<String> names = fields.keySet().iterator();
        String first = names.next();
        return names.hasNext() ? first + " and " + names.next() : first;
    }

    private String unknown(String key) {
        String hint = Spelling.suggestion(key, fields.keySet());
        if (key.startsWith("spark.")) {
            hint = "; Spark's settings go under 'spark:'";
        } else if (key.contains(":")) {
            hint = "; put a space after the colon";
        } else if (hint.isEmpty()) {
            hint = "; " + noun + " has " + String.join(", ", fields.keySet());
        }
        return "unknown key '" + key + "'" + hint;
    }

    @Override
    public Node write(Section section) {
        return section.value().node();
    }

    @Override
    public Node merge(Node base, Node own) {
        return Mappings.merge(base, own, key -> {
            Field<?> field = fields.get(key);
            return field == null ? Types.TEXT : field.type();
        });
    }

    @Override
    public Node set(@Nullable Node current, String path, Node value) {
        String key = Mappings.firstStep(path);
        Field<?> field = fields.get(key);
        if (field == null) {
            throw new InvalidValueException(unknown(key));
        }
        Node.Mapping mapping = Node.Mapping.orEmpty(current, value.place());
        return mapping.with(key, field.type().replace(mapping.get(key), Mappings.after(key, path), value));
    }

    @Override
    public JsonSchema jsonSchema() {
        JsonSchema schema = JsonSchema.nullOr("object");
        for (Field<?> field : fields.values()) {
            schema.property(
                    field.name(),
                    JsonSchema.described(field.description(), field.type().jsonSchema()));
        }
        return schema.otherNamesMatch("^" + EXTENSION);
    }
}
