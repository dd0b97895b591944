package loiter.scheduler;

import loiter.conf.Locality;
import loiter.event.StageAttempt;
import org.jspecify.annotations.Nullable;

/** One launch of a task. The driver reuses it once it has been reported, or its executor lost. */
public interface Attempt {
    long id();

    StageAttempt stage();

    /** The RDD of which it computes a partition. */
    RddNode rdd();

    /** The shuffle that it writes, if it is a map task. */
    @Nullable
    Shuffle output();

    int partition();

    /** Counts the earlier launches of this task in its set. */
    int number();

    int executor();

    Locality locality();

    boolean speculative();

    /** How many attempts of its set hold a slot. Only speed depends on it. */
    default int runningInSet() {
        return Integer.MAX_VALUE;
    }

    /**
     * Does the driver's part of a {@link loiter.engine.Prefetcher}, for attempts of this one's kind.
     *
     * @param withSets whether to read what belongs to their task sets
     * @param withPlaces whether to read their places in those sets' lists, and their hosts'
     */
    default long touchAll(Object[] attempts, int count, boolean withSets, boolean withPlaces) {
        return 0;
    }
}
