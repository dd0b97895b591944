package loiter.scenario.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import loiter.conf.InvalidValueException;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** A node while it is read: it knows its path from the root, and takes the problems that are found in it. */
public final class Value {
    private final Reading reading;
    private final @Nullable Value parent;
    private final String key;
    private final Node node;

    Value(Reading reading, @Nullable Value parent, String key, Node node) {
        this.reading = reading;
        this.parent = parent;
        this.key = key;
        this.node = node;
    }

    public Node node() {
        return node;
    }

    public Reading reading() {
        return reading;
    }

    /** Its key in a mapping, or its name or position in a list. */
    public String key() {
        return key;
    }

    /** The path by which a setting would name it. */
    public String path() {
        String above = parent == null ? "" : parent.path();
        return above.isEmpty() || (above.equals("spark") && key.startsWith("spark.")) ? key : above + "." + key;
    }

    public Value child(String childKey, Node childNode) {
        return new Value(reading, this, childKey, childNode);
    }

    /** The same value, with another node that means the same. */
    public Value respelled(Node other) {
        return new Value(reading, parent, key, other);
    }

    /** The value as a type reads it, or null if that was a problem. */
    public <T> @Nullable T as(Type<T> type) {
        try {
            return type.read(this);
        } catch (InvalidValueException e) {
            problem(e.reason());
            return null;
        }
    }

    /** The text of a scalar. */
    public String text(String expected) {
        if (node instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        throw mismatch(expected);
    }

    /** The entries of a mapping, without those that are {@code null}. A key with nothing after it has none. */
    public List<Value> entries(String expected) {
        if (!(node instanceof Node.Mapping) && !(node instanceof Node.Empty)) {
            throw mismatch(expected);
        }
        List<Value> entries = new ArrayList<>();
        for (Map.Entry<String, Node> entry :
                Node.Mapping.orEmpty(node, node.place()).entries().entrySet()) {
            if (!(entry.getValue() instanceof Node.Empty empty && empty.erases())) {
                entries.add(child(entry.getKey(), entry.getValue()));
            }
        }
        return entries;
    }

    public InvalidValueException mismatch(String expected) {
        String found = "nothing";
        if (node instanceof Node.Scalar scalar) {
            found = "'" + scalar.text() + "'";
        } else if (!(node instanceof Node.Empty)) {
            found = node instanceof Node.Sequence ? "a list" : "a mapping";
        }
        return new InvalidValueException("expected " + expected + ", not " + found);
    }

    public void problem(String message) {
        reading.add(node.place().problem(path(), message));
    }

    public void warn(String message) {
        reading.warn(node.place().problem(path(), message));
    }

    /** Says that the value changes nothing, which is a warning in a file and an error in a setting. */
    public void idle(String reason) {
        reading.markIdle(path(), reason);
        if (node.place().line() > 0) {
            warn("has no effect: " + reason);
        }
    }
}
