package loiter.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import static java.util.Objects.requireNonNull;
/**
 * The steps of the near future, in unsorted buckets of about a millisecond. Adding and removing take constant time. It
 * holds only steps after the last bucket that it gave up, and less than one turn of the wheel after it.
 */
final class StepWheel {
    private static final int BUCKET_SHIFT = 20;
    private static final int BUCKETS = 1 << 15;

    /** With more steps than this, their memory no longer stays in the processor's cache. */
    private static final int FITS_IN_CACHE = 4096;

    private final @Nullable Bucket[] buckets = new Bucket[BUCKETS];
    private final long[] occupied = new long[BUCKETS / Long.SIZE];
    private @Nullable Bucket spare;
    private long lastEmptied;
    private int size;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
    private long touched;

    private static final class Bucket {
        Step[] steps = new Step[2];
        int size;

        @Nullable
        Bucket nextSpare;
    }

    /** Takes the step if its time is within reach. */
    boolean offer(Step step) {
        long ahead = (step.time >> BUCKET_SHIFT) - lastEmptied;
        if (ahead <= 0 || ahead >= BUCKETS) {
            return false;
        }
        int slot = slotOf(step.time >> BUCKET_SHIFT);
        Bucket bucket = buckets[slot];
        if (bucket == null) {
            bucket = open(slot);
        } else if (bucket.size == bucket.steps.length) {
            bucket.steps = Arrays.copyOf(bucket.steps, 2 * bucket.size);
        }
        step.place = ~bucket.size;
        bucket.steps[bucket.size++] = step;
        size++;
        return true;
    }

    void remove(Step step) {
        int slot = slotOf(step.time >> BUCKET_SHIFT);
        Bucket bucket = requireNonNull(buckets[slot]);
        Step last = bucket.steps[--bucket.size];
        bucket.steps[~step.place] = last;
        last.place = step.place;
        size--;
        if (bucket.size == 0) {
            close(slot, bucket);
        }
    }

    /** Takes out the first step of the wheel and the heap together. One of them must have a step. */
    Step takeFirst(StepHeap heap) {
        long heapBucket = heap.isEmpty() ? Long.MAX_VALUE : heap.first().time >> BUCKET_SHIFT;
        if (heapBucket > lastEmptied) {
            long wheelBucket = size == 0 ? Long.MAX_VALUE : nextOccupied();
            lastEmptied = Math.min(heapBucket, wheelBucket);
            if (wheelBucket == lastEmptied) {
                Bucket bucket = requireNonNull(buckets[slotOf(wheelBucket)]);
                int count = bucket.size;
                size -= count;
                close(slotOf(wheelBucket), bucket);
                if (count == 1 && wheelBucket < heapBucket) {
                    return bucket.steps[0];
                }
                moveAll(bucket.steps, count, heap);
            }
        }
        Step first = heap.first();
        heap.remove(first);
        return first;
    }

    private void moveAll(Step[] steps, int count, StepHeap heap) {
        long sum = 0;
        for (int depth = 0; size > FITS_IN_CACHE && depth < Step.TOUCH_DEPTHS; depth++) {
            for (int i = 0; i < count; i++) {
                sum += steps[i].touch(depth);
            }
        }
        touched = sum;
        for (int i = 0; i < count; i++) {
            heap.add(steps[i]);
        }
    }

    private Bucket open(int slot) {
        Bucket bucket = spare == null ? new Bucket() : spare;
        spare = bucket.nextSpare;
        buckets[slot] = bucket;
        occupied[slot >> 6] |= 1L << slot;
        return bucket;
    }

    private void close(int slot, Bucket bucket) {
        buckets[slot] = null;
        occupied[slot >> 6] &= ~(1L << slot);
        bucket.size = 0;
        bucket.nextSpare = spare;
        spare = bucket;
    }

    private long nextOccupied() {
        long bucket = lastEmptied + 1;
        while (true) {
            int slot = slotOf(bucket);
            long rest = occupied[slot >> 6] >>> slot;
            if (rest != 0) {
                return bucket + Long.numberOfTrailingZeros(rest);
            }
            bucket += Long.SIZE - slot % Long.SIZE;
        }
    }

    private static int slotOf(long bucket) {
        return (int) bucket & (BUCKETS - 1);
    }
}
