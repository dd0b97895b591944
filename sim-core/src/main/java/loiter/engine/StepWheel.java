package loiter.engine;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The steps of the near future, in unsorted buckets of a few milliseconds at most. Adding and removing take constant time. It
 * holds only steps after the last bucket that it gave up, and less than one turn of the wheel after it.
 */
final class StepWheel {

    private static final int BUCKETS = 1 << 15;

    /** With more steps than this, their memory no longer stays in the processor's cache. */
    private static final int FITS_IN_CACHE = 4096;

    /** A bucket is its first step, which holds the others. In a small cluster most buckets have no others. */
    private final @Nullable Step[] firsts = new Step[BUCKETS];

    private final long[] occupied = new long[BUCKETS / Long.SIZE];
    private final int shift;
    private @Nullable Others spare;
    private long lastEmptied;
    private int size;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
    private long touched;

    /** A bucket's steps from index 1 on. Index 0 is kept for the first. */
    static final class Others {
        private Step[] steps = new Step[4];
        private int size;
        private @Nullable Others nextSpare;
    }

    /** Many steps get wider buckets, so that the few that are filling stay in the processor's cache. */
    StepWheel(long expectedSteps) {
        shift = expectedSteps > 2 * FITS_IN_CACHE ? 22 : 20;
    }

    /** Takes the step if its time is within reach. */
    boolean offer(Step step) {
        long ahead = (step.time >> shift) - lastEmptied;
        if (ahead <= 0 || ahead >= BUCKETS) {
            return false;
        }
        int slot = slotOf(step.time >> shift);
        Step first = firsts[slot];
        if (first == null) {
            firsts[slot] = step;
            occupied[slot >> 6] |= 1L << slot;
            step.place = ~0;
        } else {
            Others others = first.others != null ? first.others : open(first);
            if (others.size == others.steps.length) {
                others.steps = Arrays.copyOf(others.steps, 2 * others.size);
            }
            step.place = ~others.size;
            others.steps[others.size++] = step;
        }
        size++;
        return true;
    }

    void remove(Step step) {
        int slot = slotOf(step.time >> shift);
        Step first = requireNonNull(firsts[slot]);
        Others others = first.others;
        size--;
        if (others == null) {
            vacate(slot);
            return;
        }
        Step last = others.steps[--others.size];
        last.place = step.place;
        others.steps[~step.place] = last;
        if (step == first) {
            first.others = null;
            last.others = others;
            firsts[slot] = last;
        }
        if (others.size == 1) {
            close(step == first ? last : first, others);
        }
    }

    /** Takes out the first step of the wheel and the heap together. One of them must have a step. */
    Step takeFirst(StepHeap heap) {
        long heapBucket = heap.isEmpty() ? Long.MAX_VALUE : heap.first().time >> shift;
        if (heapBucket > lastEmptied) {
            long wheelBucket = size == 0 ? Long.MAX_VALUE : nextOccupied();
            lastEmptied = Math.min(heapBucket, wheelBucket);
            if (wheelBucket == lastEmptied) {
                Step first = requireNonNull(firsts[slotOf(wheelBucket)]);
                Others others = first.others;
                vacate(slotOf(wheelBucket));
                size -= others == null ? 1 : others.size;
                if (others != null) {
                    others.steps[0] = first;
                    moveAll(others.steps, others.size, heap);
                    close(first, others);
                } else if (wheelBucket < heapBucket) {
                    return first;
                } else {
                    heap.add(first);
                }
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

    private Others open(Step first) {
        Others others = spare == null ? new Others() : spare;
        spare = others.nextSpare;
        others.size = 1;
        first.others = others;
        return others;
    }

    private void close(Step first, Others others) {
        first.others = null;
        others.nextSpare = spare;
        spare = others;
    }

    private void vacate(int slot) {
        firsts[slot] = null;
        occupied[slot >> 6] &= ~(1L << slot);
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
