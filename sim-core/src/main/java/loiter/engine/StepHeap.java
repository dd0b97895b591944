package loiter.engine;

import java.util.Arrays;

/** A binary heap of steps, each of which knows its place and so can be removed in logarithmic time. */
final class StepHeap {
    private Step[] steps = new Step[64];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    Step first() {
        return steps[0];
    }

    void add(Step step) {
        if (size == steps.length) {
            steps = Arrays.copyOf(steps, 2 * size);
        }
        rise(step, size++);
    }

    void remove(Step step) {
        int hole = step.place;
        Step last = steps[--size];
        if (hole < size) {
            rise(last, sinkToLeaf(hole));
        }
    }

    /** Most steps belong near the leaves, so going all the way down and then up takes fewer comparisons. */
    private int sinkToLeaf(int from) {
        int hole = from;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && steps[child + 1].precedes(steps[child])) {
                child++;
            }
            put(steps[child], hole);
            hole = child;
        }
        return hole;
    }

    private void rise(Step step, int from) {
        int hole = from;
        while (hole > 0 && step.precedes(steps[(hole - 1) / 2])) {
            put(steps[(hole - 1) / 2], hole);
            hole = (hole - 1) / 2;
        }
        put(step, hole);
    }

    private void put(Step step, int place) {
        steps[place] = step;
        step.place = place;
    }
}
