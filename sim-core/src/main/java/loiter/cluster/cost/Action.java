package loiter.cluster.cost;

import loiter.cluster.lineage.LiveRdd;
import org.jspecify.annotations.Nullable;

/** One thing that an attempt does, and a link to the next. The planner reuses them. */
@SuppressWarnings("NullAway.Init") // the planner fills in the RDD
final class Action {
    enum Kind {
        /** Computes, or waits, for the amount in nanoseconds. */
        SPEND_TIME,
        READ_REPLICA,
        DOWNLOAD,
        READ_CACHE,
        /** Fetches the partition's slice of one of the RDD's shuffles. */
        FETCH,
        STORE,
        REPLICATE,
        /** Writes to its own disk what storing a block has pushed there. */
        SPILL,
        WRITE_SHUFFLE,
        RETURN_RESULT
    }

    Kind kind;
    LiveRdd rdd;
    int partition;

    /** Which of the RDD's shuffles it fetches. */
    int shuffle;

    /** In bytes, unless its kind says otherwise. */
    long amount;

    @Nullable
    Action next;
}
