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

    /** Reads, and returns any sum of, the memory that its end will need at that depth of references. For speed only. */
    default long touch(int depth) {
        return 0;
    }

    /** Whether few others of its set ran when it was launched. For speed only. */
    default boolean isLoner() {
        return false;
    }
}
