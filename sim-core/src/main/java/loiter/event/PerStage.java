package loiter.event;

import it.unimi.dsi.fastutil.objects.ObjectArrays;
import org.jspecify.annotations.Nullable;

/** What a listener remembers about stage attempts, with the cost of an array. */
public final class PerStage<T> {
    private @Nullable Object[] values = new Object[16];

    public void put(StageAttempt attempt, T value) {
        values = ObjectArrays.grow(values, attempt.index() + 1);
        values[attempt.index()] = value;
        attempt.footprint().add(value);
    }

    @SuppressWarnings("unchecked") // only put fills the array
    public @Nullable T get(StageAttempt attempt) {
        return attempt.index() < values.length ? (T) values[attempt.index()] : null;
    }

    /** Returns what it held for the attempt. */
    public @Nullable T remove(StageAttempt attempt) {
        T value = get(attempt);
        if (value != null) {
            values[attempt.index()] = null;
        }
        return value;
    }
}
