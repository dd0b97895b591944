package loiter.scheduler.dag;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.MapOutputs;
import loiter.scheduler.Shuffle;

/**
 * The outputs of all shuffles, which outlive their stages. The epoch counts changes to them. It tells news from before an
 * executor's loss, which must be ignored, from news after it.
 */
final class MapOutputTracker {
    private final Map<Shuffle, ShuffleOutputs> shuffles = new LinkedHashMap<>();
    private final IntUnaryOperator hostOfExecutor;
    private final Int2LongOpenHashMap failureEpochs = new Int2LongOpenHashMap();
    private final Int2LongOpenHashMap fileLossEpochs = new Int2LongOpenHashMap();
    private long epoch;

    MapOutputTracker(IntUnaryOperator hostOfExecutor) {
        this.hostOfExecutor = hostOfExecutor;
        failureEpochs.defaultReturnValue(-1);
        fileLossEpochs.defaultReturnValue(-1);
    }

    ShuffleOutputs of(Shuffle shuffle) {
        return shuffles.computeIfAbsent(shuffle, ShuffleOutputs::new);
    }

    void forget(Shuffle shuffle) {
        shuffles.remove(shuffle);
    }

    long epoch() {
        return epoch;
    }

    void advanceEpoch() {
        epoch++;
    }

    /** Ignores output from an executor that has failed since the task was made. */
    void register(ShuffleOutputs outputs, int map, int executor, long taskEpoch) {
        if (failureEpochs.isEmpty() || failureEpochs.get(executor) < taskEpoch) {
            outputs.set(map, executor);
        }
    }

    void forEachOn(int executor, ObjIntConsumer<Shuffle> action) {
        for (ShuffleOutputs outputs : shuffles.values()) {
            for (int map : outputs.on(executor)) {
                action.accept(outputs.shuffle, map);
            }
        }
    }

    void move(Shuffle shuffle, int map, int from, int to) {
        ShuffleOutputs outputs = shuffles.get(shuffle);
        if (outputs != null && outputs.executorOf(map) == from) {
            outputs.set(map, to);
        }
    }

    void unregister(FetchFailure failure) {
        ShuffleOutputs outputs = of(failure.shuffle());
        if (outputs.executorOf(failure.map()) == failure.executor()) {
            outputs.set(failure.map(), MapOutputs.MISSING);
        }
        epoch++;
    }

    /** Notes that the executor had failed by that epoch, and returns whether this is news. */
    boolean noteFailure(int executor, long byEpoch) {
        return raise(failureEpochs, executor, byEpoch);
    }

    /** Removes the outputs of the executor, or of its whole host, unless their loss by that epoch is known. */
    void removeFiles(int executor, boolean ofWholeHost, long byEpoch) {
        if (!raise(fileLossEpochs, executor, byEpoch)) {
            return;
        }
        if (ofWholeHost) {
            removeHost(hostOfExecutor.applyAsInt(executor));
        } else {
            shuffles.values().forEach(outputs -> outputs.removeAllOn(executor));
            epoch++;
        }
    }

    void removeHost(int host) {
        shuffles.values().forEach(outputs -> outputs.removeIf(holder -> hostOfExecutor.applyAsInt(holder) == host));
        epoch++;
    }

    private static boolean raise(Int2LongOpenHashMap epochs, int executor, long to) {
        boolean isLater = epochs.get(executor) < to;
        if (isLater) {
            epochs.put(executor, to);
        }
        return isLater;
    }
}
