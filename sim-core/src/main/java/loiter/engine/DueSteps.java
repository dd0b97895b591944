package loiter.engine;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The steps of the bucket that the clock has reached, in order. One that is cancelled stays, and is passed over. */
final class DueSteps {
    /** With more steps than this in one slice of the bucket's time, sorting by insertion could take quadratic time. */
    private static final int CROWD = 16;

    private final @Nullable Prefetcher prefetcher;
    private final Step[] nearlyDue = new Step[Prefetcher.BATCH];

    private Bucket bucket = new Bucket();

    /** Indexes into the bucket, earliest first. */
    private int[] order = IntArrays.EMPTY_ARRAY;

    private int[] sliceStarts = IntArrays.EMPTY_ARRAY;
    private int position;
    private int touchedUpTo;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
    private long touched;

    DueSteps(@Nullable Prefetcher prefetcher) {
        this.prefetcher = prefetcher;
    }

    /** Takes over a bucket that is 2^{@code shift} nanoseconds wide, and returns the previous one. */
    Bucket replaceWith(Bucket next, int shift, int scheduled) {
        Bucket previous = bucket;
        bucket = next;
        position = 0;
        touchedUpTo = prefetcher != null && prefetcher.isNeededFor(next.steps[0], scheduled) ? 0 : Integer.MAX_VALUE;
        order = IntArrays.grow(order, next.size, 0);
        if (sortRoughly(shift) > CROWD) {
            IntArrays.mergeSort(order, 0, next.size, (a, b) -> precedes(a, b) ? -1 : 1);
        } else {
            sortByInsertion();
        }
        return previous;
    }

    /** Counts the steps into slices of time, at least one for each step. Returns the size of the fullest slice. */
    private int sortRoughly(int shift) {
        long[] times = bucket.times;
        int size = bucket.size;
        int bits = Math.min(shift, Integer.SIZE - Integer.numberOfLeadingZeros(size));
        int slices = 1 << bits;
        sliceStarts = IntArrays.grow(sliceStarts, slices, 0);
        int[] starts = sliceStarts;
        Arrays.fill(starts, 0, slices, 0);
        int fullest = 0;
        for (int i = 0; i < size; i++) {
            fullest = Math.max(fullest, ++starts[(int) (times[i] >> (shift - bits)) & (slices - 1)]);
        }
        for (int slice = 0, end = 0; slice < slices; slice++) {
            end += starts[slice];
            starts[slice] = end;
        }
        for (int i = size - 1; i >= 0; i--) {
            order[--starts[(int) (times[i] >> (shift - bits)) & (slices - 1)]] = i;
        }
        return fullest;
    }

    private void sortByInsertion() {
        for (int i = 1; i < bucket.size; i++) {
            int index = order[i];
            int hole = i;
            for (; hole > 0 && precedes(index, order[hole - 1]); hole--) {
                order[hole] = order[hole - 1];
            }
            order[hole] = index;
        }
    }

    private boolean precedes(int one, int other) {
        long[] times = bucket.times;
        return times[one] != times[other] ? times[one] < times[other] : bucket.steps[one].precedes(bucket.steps[other]);
    }

    @Nullable
    Step first() {
        for (; position < bucket.size; position++) {
            if (position >= touchedUpTo) {
                touchNext();
            }
            int index = order[position];
            Step step = bucket.steps[index];
            if (step.isInWheel() && step.time == bucket.times[index]) {
                return step;
            }
        }
        return null;
    }

    void removeFirst() {
        position++;
    }

    private void touchNext() {
        touchedUpTo = Math.min(bucket.size, position + Prefetcher.BATCH);
        for (int i = position; i < touchedUpTo; i++) {
            nearlyDue[i - position] = bucket.steps[order[i]];
        }
        touched = requireNonNull(prefetcher).touch(nearlyDue, touchedUpTo - position);
    }
}
