package loiter.scheduler.task;

import it.unimi.dsi.fastutil.HashCommon;
import loiter.engine.Draws;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a round over all executors offers them: as they joined, or shuffled. The shuffle is a keyed
 * permutation, so that the rank of one executor, or the executor at one rank, costs the same in a cluster of any size.
 */
final class OfferOrder {
    private static final int ROUNDS = 4;

    /** Fewer bits would leave a small cluster with visibly uneven orders. */
    private static final int MIN_HALF_BITS = 4;

    /** Null for the order of joining. */
    private final @Nullable Draws draws;

    private long key;
    private int halfBits;

    OfferOrder(@Nullable Draws draws) {
        this.draws = draws;
    }

    /** The order follows from the time and the cause, never from a count of rounds, which a setting might shift. */
    void shuffle(long now, long cause, int executors) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(executors);
        halfBits = Math.max(MIN_HALF_BITS, (bits + 1) / 2);
        key = draws == null ? 0 : draws.bits(now ^ HashCommon.murmurHash3(cause));
    }

    /** Every rank is below this. Some ranks belong to no executor. */
    int ranks() {
        return 1 << (2 * halfBits);
    }

    int rankOf(int executor) {
        return draws == null ? executor : feistel(executor, 0, 1);
    }

    int executorAt(int rank) {
        return draws == null ? rank : feistel(rank, ROUNDS - 1, -1);
    }

    private int feistel(int value, int firstRound, int step) {
        int mask = (1 << halfBits) - 1;
        int high = value >>> halfBits;
        int low = value & mask;
        for (int i = 0, round = firstRound; i < ROUNDS; i++, round += step) {
            int mixed = high ^ ((int) HashCommon.murmurHash3(key + ((long) round << Integer.SIZE) + low) & mask);
            high = low;
            low = mixed;
        }
        return low << halfBits | high;
    }
}
