package loiter.scenario.schema;

import loiter.conf.InvalidValueException;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** A kind of value. */
public interface Type<T> {
    /**
     * Reads a value. A type with parts reports their problems to them and carries on.
     *
     * @throws InvalidValueException if the value is of no use at all
     */
    T read(Value value);

    Node write(T value);

    /** What an editor should accept as a value of this type. */
    JsonSchema jsonSchema();

    /** What a scenario's value makes of its base's. */
    default Node merge(Node base, Node own) {
        return own;
    }

    /**
     * A node with the value at a dotted path beneath it replaced.
     *
     * @param path not empty
     * @throws InvalidValueException if there is no such path
     */
    default Node set(@Nullable Node current, String path, Node value) {
        throw new InvalidValueException("there is no '" + path + "' here: what comes before it is a single value");
    }

    /** As {@link #set}, but the empty path stands for the node itself. */
    default Node replace(@Nullable Node current, String path, Node value) {
        return path.isEmpty() ? value : set(current, path, value);
    }
}
