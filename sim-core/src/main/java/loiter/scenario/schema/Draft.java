package loiter.scenario.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import loiter.scenario.yaml.Node;
import loiter.scenario.yaml.Place;
import org.jspecify.annotations.Nullable;

/** A mapping of some {@link Shape} while it is written. It leaves out what a reader would assume anyway. */
public final class Draft {
    private final Map<String, Node> entries = new LinkedHashMap<>();

    public <T> Draft put(Field<T> field, @Nullable T value) {
        return put(field, value, field.fallback());
    }

    /** For a field whose fallback depends on more than the field. */
    public <T> Draft put(Field<T> field, @Nullable T value, @Nullable T fallback) {
        return value == null || value.equals(fallback)
                ? this
                : putNode(field, field.type().write(value));
    }

    public Draft putNode(Field<?> field, Node node) {
        entries.put(field.name(), node);
        return this;
    }

    public Draft putSection(Field<Section> field, Draft section) {
        return section.entries.isEmpty() ? this : putNode(field, section.toNode());
    }

    public Draft putList(Field<List<Section>> field, List<Draft> items) {
        return items.isEmpty()
                ? this
                : putNode(
                        field,
                        new Node.Sequence(
                                items.stream().<Node>map(Draft::toNode).toList()));
    }

    public <T> Draft putNamed(
            Field<Map<String, Section>> field, List<T> items, Function<T, String> name, Function<T, Draft> draft) {
        Map<String, Node> named = new LinkedHashMap<>();
        for (T item : items) {
            named.put(name.apply(item), draft.apply(item).toNode());
        }
        return named.isEmpty() ? this : putNode(field, new Node.Mapping(named, Place.NOWHERE));
    }

    public Node.Mapping toNode() {
        return new Node.Mapping(entries, Place.NOWHERE);
    }
}
