package loiter.scheduler;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The places that each partition prefers. A place is a host's number, or the complement of an executor's index. */
public interface Locations {
    Locations NONE = (partition, places) -> {};

    /** Appends the partition's places. The same partition always gives the same places. */
    void addTo(int partition, IntArrayList places);

    static int placeOfExecutor(int executor) {
        return ~executor;
    }

    static boolean isExecutor(int place) {
        return place < 0;
    }

    static int executorAt(int place) {
        return ~place;
    }
}
