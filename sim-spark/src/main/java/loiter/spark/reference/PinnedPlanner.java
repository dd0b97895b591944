package loiter.spark.reference;

import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.ShuffleMapStage;
import org.apache.spark.scheduler.Stage;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.storage.BlockManagerMaster;
import scala.Tuple2;
import scala.collection.mutable.HashSet;

/** Spark's DAG scheduler, with the orders that it leaves to hash tables fixed as Loiter has them. */
final class PinnedPlanner extends DAGScheduler {
    /** A Scala hash set with this many buckets lists smaller hashes in ascending order. */
    static final int ORDERED_BUCKETS = 1 << 11;

    PinnedPlanner(
            SparkContext context,
            TaskSchedulerImpl tasks,
            MapOutputTrackerMaster outputs,
            BlockManagerMaster cache,
            VirtualTime time) {
        super(context, tasks, context.listenerBus(), outputs, cache, context.env(), time);
    }

    /** Shuffles by rank. */
    @Override
    public Tuple2<HashSet<ShuffleDependency<?, ?, ?>>, HashSet<ResourceProfile>>
            getShuffleDependenciesAndResourceProfiles(RDD<?> rdd) {
        Tuple2<HashSet<ShuffleDependency<?, ?, ?>>, HashSet<ResourceProfile>> found =
                super.getShuffleDependenciesAndResourceProfiles(rdd);
        found._1().sizeHint(ORDERED_BUCKETS);
        return found;
    }

    /** Failed stages by first job, which Spark sorts by, and then by id. */
    @Override
    public void resubmitFailedStages() {
        failedStages().sizeHint(ORDERED_BUCKETS);
        super.resubmitFailedStages();
    }

    /** Waiting children in the same order. Spark wakes them right after this call, and then finds the work done. */
    @Override
    public void markMapStageJobsAsFinished(ShuffleMapStage finished) {
        super.markMapStageJobsAsFinished(finished);
        List<Stage> children = Scala.list(waitingStages());
        children.removeIf(stage -> !stage.parents().contains(finished));
        children.sort(Comparator.comparingInt(Stage::firstJobId).thenComparingInt(Stage::id));
        children.forEach(waitingStages()::remove);
        try {
            for (Stage child : children) {
                MethodUtils.invokeMethod(this, true, "submitStage", child);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
