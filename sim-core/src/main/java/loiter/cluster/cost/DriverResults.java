package loiter.cluster.cost;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import loiter.cluster.Executor;
import loiter.cluster.network.Flow;
import loiter.cluster.network.Network;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.StageAttempt;
import loiter.event.TaskOutcome;
import loiter.scheduler.Attempt;

/** The results that tasks return to one driver: their limit, and the fetch of those that are too large to send along. */
final class DriverResults {
    private static final int FETCH_THREADS = 4;

    private final Network network;
    private final long maxDirectBytes;
    private final long maxTotalBytes;
    private final Long2LongOpenHashMap totalOfSet = new Long2LongOpenHashMap();
    private final ArrayDeque<Result> waiting = new ArrayDeque<>();
    private final List<Result> moving = new ArrayList<>();

    DriverResults(SparkConf spark, Network network) {
        this.network = network;
        maxDirectBytes =
                Math.min(spark.get(SparkKeys.TASK_MAX_DIRECT_RESULT_SIZE), spark.get(SparkKeys.RPC_MESSAGE_MAX_SIZE));
        maxTotalBytes = spark.get(SparkKeys.DRIVER_MAX_RESULT_SIZE);
    }

    /** Adds a result to its task set's total, and returns whether that is still allowed. */
    boolean admit(StageAttempt set, long bytes) {
        long before = totalOfSet.addTo((long) set.stage().id() << Integer.SIZE | set.number(), bytes);
        return maxTotalBytes == 0 || before + bytes <= maxTotalBytes;
    }

    boolean mustFetch(long bytes) {
        return bytes > maxDirectBytes;
    }

    /** Reports the attempt's success once its result has arrived. */
    void fetch(Attempt attempt, Executor from, long bytes) {
        waiting.add(new Result(attempt, from, bytes));
        startFetches();
    }

    /** The driver counts these attempts as lost with the executor. */
    void executorGone(Executor executor) {
        waiting.removeIf(result -> result.from == executor);
        for (Result result : List.copyOf(moving)) {
            if (result.from == executor) {
                result.cancel();
                moving.remove(result);
            }
        }
        startFetches();
    }

    private void startFetches() {
        while (moving.size() < FETCH_THREADS && !waiting.isEmpty()) {
            Result result = waiting.remove();
            moving.add(result);
            network.sendToDriver(result, result.from.host(), (double) result.bytes);
        }
    }

    private final class Result extends Flow {
        final Attempt attempt;
        final Executor from;
        final long bytes;

        Result(Attempt attempt, Executor from, long bytes) {
            this.attempt = attempt;
            this.from = from;
            this.bytes = bytes;
        }

        @Override
        protected void finished() {
            moving.remove(this);
            from.app().scheduler().attemptReported(attempt, TaskOutcome.SUCCESS, null);
            startFetches();
        }
    }
}
