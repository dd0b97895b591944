package loiter.engine;

import org.jspecify.annotations.Nullable;

/**
 * The steps of the near future, in unsorted buckets of about a millisecond. Adding and removing take constant time.
 * It holds only steps after the last bucket that it gave up, and less than one turn of the wheel after it.
 */
final class StepWheel {
    private static final int BUCKET_SHIFT = 20;
    private static final int BUCKETS = 1 << 15;
    private static final int FITS_IN_CACHE = 4096;

    private final @Nullable Step[] heads = new Step[BUCKETS];
    private final long[] occupied = new long[BUCKETS / Long.SIZE];
    private long lastEmptied;
    private int size;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
    private long touched;

    /** Takes the step if its time is within reach. */
    boolean offer(Step step) {
        long ahead = (step.time >> BUCKET_SHIFT) - lastEmptied;
        if (ahead <= 0 || ahead >= BUCKETS) {
            return false;
        }
        int slot = slotOf(step.time >> BUCKET_SHIFT);
        Step head = heads[slot];
        if (head != null) {
            head.previous = step;
        }
        step.next = head;
        step.previous = null;
        step.place = Step.IN_WHEEL;
        heads[slot] = step;
        occupied[slot >> 6] |= 1L << slot;
        size++;
        return true;
    }

    void remove(Step step) {
        int slot = slotOf(step.time >> BUCKET_SHIFT);
        if (step.next != null) {
            step.next.previous = step.previous;
        }
        if (step.previous != null) {
            step.previous.next = step.next;
        } else {
            heads[slot] = step.next;
        }
        if (heads[slot] == null) {
            occupied[slot >> 6] &= ~(1L << slot);
        }
        size--;
    }

    /** Takes out the first step of the wheel and the heap together. One of them must have a step. */
    Step takeFirst(StepHeap heap) {
        long heapBucket = heap.isEmpty() ? Long.MAX_VALUE : heap.first().time >> BUCKET_SHIFT;
        if (heapBucket > lastEmptied) {
            long wheelBucket = size == 0 ? Long.MAX_VALUE : nextOccupied();
            lastEmptied = Math.min(heapBucket, wheelBucket);
            Step head = wheelBucket == lastEmptied ? empty(slotOf(wheelBucket)) : null;
            if (head != null && head.next == null && wheelBucket < heapBucket) {
                size--;
                return head;
            }
            moveAll(head, heap);
        }
        Step first = heap.first();
        heap.remove(first);
        return first;
    }

    private @Nullable Step empty(int slot) {
        Step head = heads[slot];
        heads[slot] = null;
        occupied[slot >> 6] &= ~(1L << slot);
        return head;
    }

    private void moveAll(@Nullable Step head, StepHeap heap) {
        for (Step step = size > FITS_IN_CACHE ? head : null; step != null; step = step.next) {
            touched += step.touch();
        }
        for (Step step = head; step != null; step = step.next) {
            heap.add(step);
            size--;
        }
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
