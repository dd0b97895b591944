package loiter.scheduler;

/** A shuffle dependency. Two are the same only if they are the same object. */
public interface Shuffle {
    /** Orders the shuffles that one stage reads. */
    int rank();

    /** The RDD whose partitions the map tasks compute. */
    RddNode parent();

    int reducers();

    /** The mean size of the blocks that a map task writes, one for each reducer, which decides reduce locality. */
    long meanBlockBytes(int map);
}
