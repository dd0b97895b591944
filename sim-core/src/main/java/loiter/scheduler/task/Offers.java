package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import loiter.conf.Locality;
import loiter.policy.Round;
import org.jspecify.annotations.Nullable;

/**
 * Walks the free executors of a round over all of them, in the round's order. It walks the smaller side: the executors
 * that have a free slot, or those that the task set prefers.
 */
final class Offers {
    /** Sorting so few executors is quicker than going through the ranks to find them. */
    private static final int FEW = 128;

    private static final int SPARSE = 32;

    private final Executors executors;
    private final OfferOrder order;
    private final Walk everywhere = new Walk();
    private final Walk preferred = new Walk();
    private final IntArrayList found = new IntArrayList();
    private boolean hasStartedEverywhere;

    /** The walk over all executors holds every free one below this rank, and goes further only on demand. */
    private int ranksSeen;

    private @Nullable TaskSetRun preferredBy;
    private Locality preferredWithin = Locality.ANY;

    Offers(Executors executors, OfferOrder order) {
        this.executors = executors;
        this.order = order;
    }

    void begin(long now, long cause) {
        order.shuffle(now, cause, executors.executorCount());
        hasStartedEverywhere = false;
        preferredBy = null;
    }

    int next(int previous) {
        if (!hasStartedEverywhere) {
            startEverywhere();
        }
        int executor = everywhere.next(previous);
        int after = executor != Round.NONE || previous == Round.NONE ? -1 : order.rankOf(previous);
        while (executor == Round.NONE && ranksSeen < order.ranks()) {
            int rank = ranksSeen++;
            int candidate = order.executorAt(rank);
            if (candidate < executors.executorCount() && executors.get(candidate).freeSlots > 0) {
                everywhere.add(rank, candidate);
                executor = rank > after ? candidate : Round.NONE;
            }
        }
        return executor;
    }

    int next(int previous, TaskSetRun set, Locality limit) {
        if (set.reachesEverywhere(limit) || set.placesInReach(limit) >= executors.countWithFreeSlot()) {
            return next(previous);
        }
        if (preferredBy != set || preferredWithin != limit) {
            preferredBy = set;
            preferredWithin = limit;
            found.clear();
            set.addExecutorsInReach(limit, found);
            preferred.sort(found);
        }
        return preferred.next(previous);
    }

    private void startEverywhere() {
        hasStartedEverywhere = true;
        found.clear();
        int free = executors.countWithFreeSlot();
        boolean sortsAll = free <= FEW || free <= order.ranks() / SPARSE;
        for (int e = sortsAll ? executors.nextWithFreeSlot(0) : -1; e >= 0; e = executors.nextWithFreeSlot(e + 1)) {
            found.add(e);
        }
        everywhere.sort(found);
        ranksSeen = sortsAll ? order.ranks() : 0;
    }

    /** Executors in order of rank, with the place where the last step ended. */
    private final class Walk {
        /** Each has the rank in its high half and the executor in its low half. */
        private final LongArrayList ranked = new LongArrayList();

        private int position;

        /** The executors before this place have filled up. */
        private int firstFree;

        void sort(IntList unordered) {
            ranked.clear();
            for (int i = 0; i < unordered.size(); i++) {
                ranked.add(entry(order.rankOf(unordered.getInt(i)), unordered.getInt(i)));
            }
            Arrays.sort(ranked.elements(), 0, ranked.size());
            position = 0;
            firstFree = 0;
        }

        void add(int rank, int executor) {
            position = ranked.size();
            ranked.add(entry(rank, executor));
        }

        int next(int previous) {
            for (position = placeAfter(previous); position < ranked.size(); position++) {
                int executor = (int) ranked.getLong(position);
                if (executor != previous && executors.get(executor).freeSlots > 0) {
                    return executor;
                }
                if (position == firstFree && executor != previous) {
                    firstFree++;
                }
            }
            return Round.NONE;
        }

        private int placeAfter(int previous) {
            if (previous == Round.NONE) {
                return firstFree;
            }
            if (position < ranked.size() && (int) ranked.getLong(position) == previous) {
                return position + 1;
            }
            long key = entry(order.rankOf(previous), previous);
            int place = Arrays.binarySearch(ranked.elements(), 0, ranked.size(), key);
            return place >= 0 ? place : ~place;
        }

        private static long entry(int rank, int executor) {
            return (long) rank << Integer.SIZE | executor;
        }
    }
}
