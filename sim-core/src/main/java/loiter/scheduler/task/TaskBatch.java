package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import loiter.event.StageAttempt;
import loiter.scheduler.Locations;
import loiter.scheduler.RddNode;
import loiter.scheduler.Shuffle;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that a stage attempt hands to the task scheduler.
 *
 * @param partitions the partition of each task, ascending; null if each task's number is its partition
 *
 */
public record TaskBatch(
        StageAttempt info,
        RddNode rdd,
        @Nullable Shuffle output,
        @Nullable IntList partitions,
        Locations preferred,
        Planner planner) {

    public int stageId() {
        return info.stage().id();
    }

    /** The task that computes the partition, or a negative number. */
    public int taskOf(int partition) {
        return partitions == null ? partition : Collections.binarySearch(partitions, partition);
    }

    public int partitionOf(int task) {
        return partitions == null ? task : partitions.getInt(task);
    }
}
