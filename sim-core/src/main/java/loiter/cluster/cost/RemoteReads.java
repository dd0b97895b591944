package loiter.cluster.cost;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.IdentityHashMap;
import loiter.cluster.Execution;
import loiter.scenario.Model;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;

/** What it costs a stage's tasks to read their data from another host, where no network is simulated. */
final class RemoteReads {
    private static final double MIB = 1 << 20;

    /** However much a task saves by running locally, it keeps this share of the time that it took remotely. */
    private static final double LEAST_SHARE = 0.1;

    private final double inputPerByte;
    private final double cachePerByte;
    private final boolean isFree;
    private final IdentityHashMap<Rdd.StageCosts, IntSet> timedRemotely = new IdentityHashMap<>();

    RemoteReads(Scenario scenario) {
        Model model = scenario.model();
        inputPerByte = model.remoteRead().input().forSeed(scenario.seed()) / MIB;
        cachePerByte = model.remoteRead().cache().forSeed(scenario.seed()) / MIB;
        isFree = model.freeRemote();
    }

    /** An attempt's duration, once the place where it runs is allowed for. */
    double adjust(Execution execution, double duration) {
        if (inputPerByte == 0 && cachePerByte == 0) {
            return duration;
        }
        Rdd.StageCosts costs = execution.rdd().spec().stage();
        int partition = execution.rdd().original(execution.partition());
        boolean isRemote = execution.locality().isRemote() && !isFree;
        if (isRemote == wasTimedRemotely(costs, partition)) {
            return duration;
        }
        double bytes = execution.rdd().stageReads(execution.partition());
        double cost = bytes * (execution.cacheHits() > 0 ? cachePerByte : inputPerByte);
        return isRemote ? duration + cost : Math.max(LEAST_SHARE * duration, duration - cost);
    }

    private boolean wasTimedRemotely(Rdd.StageCosts costs, int partition) {
        return !costs.timedRemotely().isEmpty()
                && timedRemotely
                        .computeIfAbsent(costs, own -> new IntOpenHashSet(own.timedRemotely()))
                        .contains(partition);
    }
}
