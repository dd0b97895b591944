package loiter.spark.reference;

import loiter.conf.Locality;
import loiter.event.StageAttempt;
import loiter.scheduler.Attempt;
import loiter.scheduler.RddNode;
import loiter.scheduler.Shuffle;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.TaskSetManager;
import org.jspecify.annotations.Nullable;

/** A task that Spark has launched. */
record SparkAttempt(Origin origin, TaskSetManager manager, TaskInfo info) implements Attempt {

    /** The stage attempt that it belongs to. */
    record Origin(StageAttempt stage, RddNode rdd, @Nullable Shuffle output) {}

    @Override
    public long id() {
        return info.taskId();
    }

    @Override
    public StageAttempt stage() {
        return origin.stage();
    }

    @Override
    public RddNode rdd() {
        return origin.rdd();
    }

    @Override
    public @Nullable Shuffle output() {
        return origin.output();
    }

    @Override
    public int partition() {
        return info.partitionId();
    }

    @Override
    public int number() {
        return info.attemptNumber();
    }

    @Override
    public int executor() {
        return SparkFleet.number(info.executorId());
    }

    @Override
    public Locality locality() {
        return Locality.values()[info.taskLocality().id()];
    }

    @Override
    public boolean speculative() {
        return info.speculative();
    }
}
