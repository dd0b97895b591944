package loiter.scheduler;

/** The executors that hold each partition of an RDD, and whether every partition has one. */
public record CachedPartitions(Locations holders, boolean isComplete) {
    public static final CachedPartitions NONE = new CachedPartitions(Locations.NONE, false);
}
