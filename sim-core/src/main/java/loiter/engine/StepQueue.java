package loiter.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The scheduled steps. Most lie in a wheel of unsorted buckets, where adding and removing take constant time, and a
 * bucket is sorted when the clock reaches it. Those that are too near or too far for the wheel lie in a heap. The
 * buckets' width follows the usual delay, so that few are.
 */
final class StepQueue {
    private static final int BUCKETS = 1 << 12;

    /** The usual delay should span about 2 to this power of buckets. */
    private static final int SPAN_BITS = 5;

    private static final int FEWEST_DELAYS_JUDGED = 1024;
    private static final int SMALL_BUCKET = 256;

    private final StepHeap heap = new StepHeap();
    private final DueSteps due;
    private final @Nullable Bucket[] wheel = new Bucket[BUCKETS];
    private final BitSet occupied = new BitSet(BUCKETS);
    private final List<Bucket> spares = new ArrayList<>();

    /** A bucket is 2 to this power of nanoseconds wide. */
    private int shift = 26;

    /** The wheel holds the buckets after this one, for less than one turn. */
    private long current;

    private int inWheel;

    // The delays since the width was last judged, and the sum of their logarithms.
    private int delays;
    private long delayBits;

    StepQueue(@Nullable Prefetcher prefetcher) {
        due = new DueSteps(prefetcher);
    }

    void add(Step step, long now) {
        if (step.time - now >= Time.MILLISECOND) {
            delays++;
            delayBits += Long.SIZE - 1 - Long.numberOfLeadingZeros(step.time - now);
        }
        place(step);
    }

    private void place(Step step) {
        long ahead = (step.time >> shift) - current;
        if (ahead <= 0 || ahead >= BUCKETS) {
            heap.add(step);
            return;
        }
        int slot = slotOf(step.time >> shift);
        Bucket bucket = wheel[slot];
        (bucket != null ? bucket : occupy(slot)).add(step);
        inWheel++;
    }

    /** A step of the current bucket stays among the due ones, which pass it over once the agenda has unscheduled it. */
    void remove(Step step) {
        if (!step.isInWheel()) {
            heap.remove(step);
            return;
        }
        inWheel--;
        if (step.time >> shift != current) {
            int slot = slotOf(step.time >> shift);
            Bucket bucket = requireNonNull(wheel[slot]);
            bucket.remove(step);
            if (bucket.size == 0) {
                recycle(vacate(slot));
            }
        }
    }

    /** There must be a step. */
    Step takeFirst(long now) {
        Step first = due.first();
        if (first == null) {
            first = turn(now);
        }
        if (first == null || (!heap.isEmpty() && heap.first().precedes(first))) {
            first = heap.first();
            heap.remove(first);
        } else {
            due.removeFirst();
            inWheel--;
        }
        return first;
    }

    /** Moves on to the bucket of the next step, and returns the first step that the wheel has there. */
    private @Nullable Step turn(long now) {
        if (delays > Math.max(FEWEST_DELAYS_JUDGED, inWheel)) {
            fitWidth(now);
        }
        long ofHeap = heap.isEmpty() ? Long.MAX_VALUE : heap.first().time >> shift;
        if (ofHeap <= current) {
            return null;
        }
        long ofWheel = inWheel == 0 ? Long.MAX_VALUE : nextOccupied();
        current = Math.min(ofHeap, ofWheel);
        if (current == ofWheel) {
            recycle(due.replaceWith(vacate(slotOf(current)), shift, inWheel));
        }
        return due.first();
    }

    private void fitWidth(long now) {
        int best = (int) (delayBits / delays) - SPAN_BITS;
        delays = 0;
        delayBits = 0;
        if (Math.abs(shift - best) > 1) {
            List<Bucket> buckets = new ArrayList<>();
            while (!occupied.isEmpty()) {
                buckets.add(vacate(occupied.length() - 1));
            }
            shift = best;
            current = now >> shift;
            inWheel = 0;
            for (Bucket bucket : buckets) {
                for (int i = 0; i < bucket.size; i++) {
                    place(bucket.steps[i]);
                }
            }
        }
    }

    /** One that a crowd has swollen is let go, or in time every bucket would be as large. */
    private void recycle(Bucket bucket) {
        if (bucket.steps.length <= Math.max(SMALL_BUCKET, Math.min(4 * bucket.size, inWheel / 4))) {
            bucket.size = 0;
            spares.add(bucket);
        }
    }

    private Bucket occupy(int slot) {
        Bucket bucket = spares.isEmpty() ? new Bucket() : spares.remove(spares.size() - 1);
        wheel[slot] = bucket;
        occupied.set(slot);
        return bucket;
    }

    private Bucket vacate(int slot) {
        Bucket bucket = requireNonNull(wheel[slot]);
        wheel[slot] = null;
        occupied.clear(slot);
        return bucket;
    }

    private long nextOccupied() {
        int slot = occupied.nextSetBit(slotOf(current));
        return current + slotOf((slot >= 0 ? slot : occupied.nextSetBit(0)) - current);
    }

    private static int slotOf(long bucket) {
        return (int) bucket & (BUCKETS - 1);
    }
}
