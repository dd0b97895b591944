package loiter.scenario.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** A list, for which one item may stand. Items that have a {@code name} or an {@code id} merge and are set by it. */
public record ListOf<T>(Type<T> item) implements Type<List<T>> {
    static final String EVERY_ITEM = "*";

    /** Leaves out the bad items. */
    @Override
    public List<T> read(Value value) {
        List<Node> items = items(value.node());
        List<T> read = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            String name = nameOf(items.get(i));
            boolean standsAlone = name == null && !(value.node() instanceof Node.Sequence);
            T one = (standsAlone ? value : value.child(name == null ? Integer.toString(i) : name, items.get(i)))
                    .as(item);
            if (one != null) {
                read.add(one);
            }
        }
        return List.copyOf(read);
    }

    /** The items that a node stands for. */
    public static List<Node> items(@Nullable Node node) {
        if (node instanceof Node.Sequence sequence) {
            return sequence.items();
        }
        boolean none = node == null
                || node instanceof Node.Empty
                || (node instanceof Node.Mapping mapping && mapping.entries().isEmpty());
        return none ? List.of() : Collections.singletonList(node);
    }

    private static @Nullable String nameOf(Node item) {
        Node name = item.get("name") == null ? item.get("id") : item.get("name");
        return name instanceof Node.Scalar scalar ? scalar.text() : null;
    }

    private static Map<String, Integer> positions(List<Node> items) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            String name = nameOf(items.get(i));
            positions.putIfAbsent(name == null ? Integer.toString(i) : name, i);
        }
        return positions;
    }

    @Override
    public Node write(List<T> values) {
        return new Node.Sequence(values.stream().map(item::write).toList());
    }

    @Override
    public Node merge(Node base, Node own) {
        if (items(own).stream().allMatch(one -> nameOf(one) == null)) {
            return own;
        }
        List<Node> merged = new ArrayList<>(items(base));
        Map<String, Integer> positions = positions(merged);
        for (Node one : items(own)) {
            Integer position = positions.remove(nameOf(one));
            if (position == null) {
                merged.add(one);
            } else {
                merged.set(position, item.merge(merged.get(position), one));
            }
        }
        return new Node.Sequence(merged, own.place());
    }

    @Override
    public Node set(@Nullable Node current, String path, Node value) {
        List<Node> items = new ArrayList<>(items(current));
        Map<String, Integer> positions = positions(items);
        String name = Mappings.leadingName(path, positions.keySet());
        if (name != null) {
            int position = Objects.requireNonNull(positions.get(name));
            items.set(position, item.replace(items.get(position), Mappings.after(name, path), value));
        } else if (Mappings.firstStep(path).equals(EVERY_ITEM) && !items.isEmpty()) {
            items.replaceAll(one -> item.replace(one, Mappings.after(EVERY_ITEM, path), value));
        } else {
            throw Mappings.noSuchName(path, positions.keySet());
        }
        items.removeIf(one -> one instanceof Node.Empty empty && empty.erases());
        return new Node.Sequence(items, current == null ? value.place() : current.place());
    }

    @Override
    public JsonSchema jsonSchema() {
        JsonSchema list = JsonSchema.nullOr("array").items(item.jsonSchema());
        return item instanceof Shape ? list : JsonSchema.either(list, item.jsonSchema());
    }
}
