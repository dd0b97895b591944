package loiter.scheduler;

/** A shuffle read that failed: on the output of one map task at one executor, or on an output that is not registered. */
public record FetchFailure(Shuffle shuffle, int map, int executor) {
    private static final int UNKNOWN = -1;

    public static FetchFailure unregistered(Shuffle shuffle) {
        return new FetchFailure(shuffle, UNKNOWN, UNKNOWN);
    }

    public boolean blamesExecutor() {
        return executor != UNKNOWN;
    }
}
