package loiter.scenario.schema;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import loiter.scenario.yaml.Node;
import loiter.scenario.yaml.Place;
import org.jspecify.annotations.Nullable;

/**
 * Things of one type under names of the user's choice, in the order in which they were written.
 *
 * @param growable whether a setting may add one by setting a part of it
 */
public record Named<T>(Type<T> item, boolean growable) implements Type<Map<String, T>> {

    /** Leaves out the bad items. */
    @Override
    public Map<String, T> read(Value value) {
        Map<String, T> read = new LinkedHashMap<>();
        for (Value entry : value.entries("a mapping with an entry 'NAME: ...' for each")) {
            T one = entry.as(item);
            if (one != null) {
                read.put(entry.key(), one);
            }
        }
        return read;
    }

    @Override
    public Node write(Map<String, T> values) {
        Map<String, Node> entries = new LinkedHashMap<>();
        new TreeMap<>(values).forEach((name, one) -> entries.put(name, item.write(one)));
        return new Node.Mapping(entries, Place.NOWHERE);
    }

    @Override
    public Node merge(Node base, Node own) {
        return Mappings.merge(base, own, name -> item);
    }

    @Override
    public Node set(@Nullable Node current, String path, Node value) {
        Node.Mapping mapping = Node.Mapping.orEmpty(current, value.place());
        Set<String> names = mapping.entries().keySet();
        String name = Mappings.leadingName(path, names);
        if (name == null) {
            name = Mappings.firstStep(path);
            if (name.equals(ListOf.EVERY_ITEM) && !names.isEmpty()) {
                Map<String, Node> all = new LinkedHashMap<>(mapping.entries());
                all.replaceAll((key, one) -> item.replace(one, Mappings.after(ListOf.EVERY_ITEM, path), value));
                return new Node.Mapping(all, mapping.place());
            }
            if (!growable && !(name.equals(path) && value instanceof Node.Mapping)) {
                throw Mappings.noSuchName(path, names);
            }
        }
        return mapping.with(name, item.replace(mapping.get(name), Mappings.after(name, path), value));
    }

    @Override
    public JsonSchema jsonSchema() {
        return JsonSchema.nullOr("object").otherProperties(item.jsonSchema());
    }
}
