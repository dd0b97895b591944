package loiter.engine;

import java.util.Arrays;

/** Steps that fall in one stretch of time, in no order. Their times are kept beside them, so sorting need not visit them. */
final class Bucket {
    Step[] steps = new Step[8];
    long[] times = new long[8];
    int size;

    void add(Step step) {
        if (size == steps.length) {
            steps = Arrays.copyOf(steps, 2 * size);
            times = Arrays.copyOf(times, 2 * size);
        }
        put(step, size++);
    }

    void remove(Step step) {
        put(steps[--size], ~step.place);
    }

    private void put(Step step, int index) {
        steps[index] = step;
        times[index] = step.time;
        step.place = ~index;
    }
}
