package loiter.eventlog.read;

import loiter.conf.Locality;
import loiter.event.TaskOutcome;
import org.jspecify.annotations.Nullable;

/**
 * An attempt of a task.
 *
 * @param index its position in the task set
 * @param partition {@link EventLog#UNKNOWN} before Spark 3.3
 * @param finish when the driver noted the end, which may be after the slot's next launch
 * @param outcome null if the log shows no end; the finish is then that of its stage
 */
public record LoggedTask(
        long id,
        int stageAttempt,
        int index,
        int partition,
        int attempt,
        String executor,
        Locality locality,
        boolean speculative,
        long launch,
        long finish,
        @Nullable TaskOutcome outcome,
        Metrics metrics) {

    /**
     * What the executor measured; all 0 for an attempt that was lost with it.
     *
     * @param deserialize milliseconds spent fetching and unpacking the task's code
     * @param busy milliseconds on the executor in all
     * @param input bytes read from files and caches
     * @param fetched the shuffle bytes that came from other executors
     * @param fetchWait milliseconds spent waiting for those
     */
    public record Metrics(
            long deserialize,
            long busy,
            long input,
            long shuffleRead,
            long shuffleWrite,
            long fetched,
            long fetchWait) {
        static final Metrics NONE = new Metrics(0, 0, 0, 0, 0, 0, 0);
    }

    /** An old log's best guess at the partition, which is right in the first attempt of a whole stage. */
    public int partitionOrIndex() {
        return partition == EventLog.UNKNOWN ? index : partition;
    }

    public boolean succeeded() {
        return outcome == TaskOutcome.SUCCESS;
    }

    LoggedTask cutAt(long time) {
        long end = Math.max(launch, time);
        return new LoggedTask(
                id,
                stageAttempt,
                index,
                partition,
                attempt,
                executor,
                locality,
                speculative,
                launch,
                end,
                null,
                metrics);
    }
}
