package loiter.scheduler;

import it.unimi.dsi.fastutil.ints.IntList;
import loiter.event.JobInfo;
import org.jspecify.annotations.Nullable;

/**
 * A job to run.
 *
 * @param partitions those of the RDD to compute; all if null
 * @param mapStage if set, the job only runs the map side of this shuffle
 */
public record JobRequest(
        JobInfo info,
        RddNode rdd,
        @Nullable IntList partitions,
        @Nullable Shuffle mapStage) {}
