package loiter.scenario.schema;

import java.util.Objects;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/**
 * A mapping of some {@link Shape} while it is read. A bad value is reported and a harmless one takes its place, so
 * that one pass finds every problem.
 */
public final class Section {
    private final Value value;
    private final boolean hasUnknownKeys;

    Section(Value value, boolean hasUnknownKeys) {
        this.value = value;
        this.hasUnknownKeys = hasUnknownKeys;
    }

    public Value value() {
        return value;
    }

    public boolean has(Field<?> field) {
        return value.node().get(field.name()) != null;
    }

    /** The field's value, or the section's own if it lacks the field. Problems go there. */
    public Value at(Field<?> field) {
        Node node = value.node().get(field.name());
        return node == null ? value : value.child(field.name(), node);
    }

    /** Null if the field is missing or bad. */
    public <T> @Nullable T find(Field<T> field) {
        return has(field) ? at(field).as(field.type()) : null;
    }

    /** For a field that declares its fallback. */
    public <T> T get(Field<T> field) {
        return get(field, Objects.requireNonNull(field.fallback(), field.name()));
    }

    public <T> T get(Field<T> field, T fallback) {
        T found = find(field);
        return found == null ? fallback : found;
    }

    /** A section that may be left out, and is then empty. */
    public Section section(Field<Section> field) {
        Section found = find(field);
        Node nothing = new Node.Empty(false, value.node().place());
        return found == null ? new Section(value.child(field.name(), nothing), has(field)) : found;
    }

    /** A field that must be there. The stand-in lets reading go on if it is not. */
    public <T> T require(Field<T> field, T standIn) {
        if (!has(field)) {
            lacks("'" + field.name() + "'");
        }
        return get(field, standIn);
    }

    /** Reports something missing, unless a key was unknown: that is most likely the same mistake. */
    public void lacks(String what) {
        if (!hasUnknownKeys) {
            value.problem("needs " + what);
        }
    }

    /** Says of each of these fields that is there why it changes nothing. */
    public void idle(String reason, Field<?>... fields) {
        for (Field<?> field : fields) {
            if (has(field)) {
                at(field).idle(reason);
            }
        }
    }

    /** Reports each of the others that is there beside the first field. */
    public void excludes(Field<?> first, Field<?>... others) {
        for (Field<?> other : others) {
            if (has(first) && has(other)) {
                at(other).problem("cannot go with '" + first.name() + "'; keep one of the two");
            }
        }
    }
}
