package loiter.policy;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.objects.ObjectArrays;
import org.jspecify.annotations.Nullable;

/** What a policy remembers about each live task set, with the cost of an array. */
public final class PerTaskSet<T> {
    private @Nullable Object[] values = new Object[16];

    public void put(TaskSet set, T value) {
        values = ObjectArrays.grow(values, set.handle() + 1);
        values[set.handle()] = value;
        set.info().footprint().add(value);
    }

    @SuppressWarnings("unchecked") // only put fills the array
    public T get(TaskSet set) {
        return (T) requireNonNull(values[set.handle()]);
    }

    public void remove(TaskSet set) {
        values[set.handle()] = null;
    }
}
