package loiter.scheduler.dag;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.scheduler.RddNode;
import org.jspecify.annotations.Nullable;

/** The tasks that compute one RDD without crossing a shuffle: to write a shuffle, or to give a job its result. */
final class Stage {
    /** The order in which stages that become ready together are submitted. */
    static final Comparator<Stage> OLDEST_JOB_FIRST =
            Comparator.<Stage>comparingInt(stage -> stage.firstJob).thenComparingInt(stage -> stage.id);

    final int id;
    final int firstJob;
    final RddNode rdd;
    final List<Stage> parents;
    final StageInfo info;

    /** Null for a result stage. */
    final @Nullable ShuffleOutputs outputs;

    /** The active jobs that need it, by id. */
    final TreeMap<Integer, ActiveJob> jobs = new TreeMap<>();

    /** The live stages that read its output. */
    final Set<Stage> children = new LinkedHashSet<>();

    /** The partitions that the current attempt, or for a result stage the job, still waits for. */
    final Outstanding outstanding;

    /** The attempts that a fetch failure has ended since the stage last completed. */
    final IntSet failedAttempts = new IntOpenHashSet(0);

    int nextAttempt;

    @Nullable
    StageAttempt latest;

    /** What it found when it last began to wait. */
    @Nullable
    MissingParents awaited;

    /** Whether no job needs it any more, so that news of its tasks is ignored. */
    boolean isForgotten;

    boolean isWaiting;
    boolean isRunning;
    boolean isBeingPlanned;
    boolean isPlanned;

    Stage(int id, int firstJob, List<RddNode> pipeline, List<Stage> parents, @Nullable ShuffleOutputs outputs) {
        this.id = id;
        this.firstJob = firstJob;
        this.rdd = pipeline.get(0);
        this.parents = parents;
        outstanding = new Outstanding(rdd.partitions());
        this.outputs = outputs;
        List<StageInfo.RddInfo> rdds = new ArrayList<>(pipeline.size());
        pipeline.forEach(node -> rdds.add(describe(node)));
        List<Integer> parentIds = new ArrayList<>(parents.size());
        parents.forEach(parent -> parentIds.add(parent.id));
        info = new StageInfo(id, outputs != null, rdds, parentIds);
    }

    private static StageInfo.RddInfo describe(RddNode rdd) {
        List<Integer> parents = new ArrayList<>();
        rdd.narrowParents().forEach(parent -> parents.add(parent.id()));
        rdd.shuffles().forEach(shuffle -> parents.add(shuffle.parent().id()));
        return new StageInfo.RddInfo(rdd.id(), rdd.name(), rdd.partitions(), rdd.isPersisted(), parents);
    }

    boolean isAvailable() {
        return outputs != null && outputs.isComplete();
    }
}
