package loiter.scheduler;

/** The registered outputs of one shuffle. */
public interface MapOutputs {
    int MISSING = -1;

    /** The executor that wrote the map task's output, or {@link #MISSING}. */
    int executorOf(int map);

    boolean isComplete();

    /** Changes whenever an output is registered or removed, so that what follows from them can be kept till then. */
    long version();
}
