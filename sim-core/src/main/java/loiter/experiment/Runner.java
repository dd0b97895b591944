package loiter.experiment;

import java.util.List;
import java.util.function.ObjIntConsumer;
import loiter.metrics.Summary;

/** Where runs happen: on threads, or on a cluster. */
public interface Runner {
    /**
     * Calls {@link Run#simulate} for each run, and returns when all are done or throws what one threw.
     *
     * @param finished takes each summary with the index of its run, once, in any order, and one call at a time
     */
    void run(List<Run> runs, ObjIntConsumer<Summary> finished);

    /** Runs on this machine. Interrupting the caller stops it with a {@code CancellationException}. */
    static Runner threads(int count) {
        return new ThreadRunner(count);
    }
}
