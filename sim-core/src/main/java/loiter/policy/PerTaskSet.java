package loiter.policy;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a policy remembers about each live task set, with the cost of an array. */
public final class PerTaskSet<T> {
    private final List<@Nullable T> values = new ArrayList<>();

    public void put(TaskSet set, T value) {
        while (values.size() <= set.handle()) {
            values.add(null);
        }
        values.set(set.handle(), value);
    }

    public T get(TaskSet set) {
        return requireNonNull(values.get(set.handle()));
    }

    public void remove(TaskSet set) {
        values.set(set.handle(), null);
    }
}
