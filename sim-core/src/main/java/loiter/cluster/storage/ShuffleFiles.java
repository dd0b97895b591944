package loiter.cluster.storage;

import java.util.HashMap;
import java.util.Map;
import loiter.cluster.Application;
import loiter.cluster.Executor;
import loiter.cluster.Topology;
import loiter.cluster.lineage.LiveShuffle;
import loiter.conf.SparkKeys;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.MapOutputs;
import org.jspecify.annotations.Nullable;

/** Whether the shuffle files that the driver points a reducer to are really there. */
public final class ShuffleFiles {
    private final Topology topology;
    private final Map<LiveShuffle, Verdict> verdicts = new HashMap<>();
    private long losses;

    /**
     * What was found when the driver's outputs and the count of losses were as given.
     *
     * @param hostServes whether the files outlive their executors, so that only the loss of a host counts
     */
    private record Verdict(
            boolean hostServes,
            long version,
            long losses,
            @Nullable FetchFailure failure) {}

    public ShuffleFiles(Topology topology) {
        this.topology = topology;
    }

    /** An executor or a host has gone. */
    public void noteLoss() {
        losses++;
    }

    public void forget(LiveShuffle shuffle) {
        verdicts.remove(shuffle);
    }

    /** Why a reducer that starts now cannot read the shuffle, or null if it can. */
    public @Nullable FetchFailure failureToRead(LiveShuffle shuffle, Application app) {
        if (losses == 0) {
            return null;
        }
        MapOutputs outputs = app.scheduler().outputsOf(shuffle);
        Verdict verdict = verdicts.get(shuffle);
        boolean hostServes =
                verdict == null ? app.spec().spark().get(SparkKeys.SHUFFLE_SERVICE_ENABLED) : verdict.hostServes();
        long harmful = hostServes ? topology.deaths() : losses;
        if (verdict == null || verdict.version() != outputs.version() || verdict.losses() != harmful) {
            verdict = new Verdict(
                    hostServes, outputs.version(), harmful, firstFailure(shuffle, outputs, app, hostServes));
            verdicts.put(shuffle, verdict);
        }
        return verdict.failure();
    }

    private @Nullable FetchFailure firstFailure(
            LiveShuffle shuffle, MapOutputs outputs, Application app, boolean hostServes) {
        if (!outputs.isComplete()) {
            return FetchFailure.unregistered(shuffle);
        }
        for (int map = 0; map < shuffle.parent().partitions(); map++) {
            Executor writer = app.executors().get(outputs.executorOf(map));
            if (hostServes ? topology.isDead(writer.host()) : writer.isGone()) {
                return new FetchFailure(shuffle, map, writer.info().index());
            }
        }
        return null;
    }
}
