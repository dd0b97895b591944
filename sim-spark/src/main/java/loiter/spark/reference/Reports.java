package loiter.spark.reference;

import java.util.Arrays;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.Shuffle;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.FetchFailed;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.TaskKilled;
import org.apache.spark.TaskState;
import org.apache.spark.scheduler.DirectTaskResult;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.storage.BlockManagerId;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The end of an attempt in the form in which an executor would send it to Spark. */
record Reports(SparkTasks tasks, SparkFleet fleet, Mirror mirror) {

    void succeeded(SparkAttempt attempt) {
        MapStatus status = attempt.output() == null ? null : mapStatus(attempt, attempt.output());
        tasks.handleSuccessfulTask(
                attempt.manager(),
                attempt.id(),
                new DirectTaskResult<>(Unserialized.NOTHING, Scala.none(), new long[0]) {
                    @Override
                    public @Nullable Object value(SerializerInstance unused) {
                        return status;
                    }
                });
    }

    private MapStatus mapStatus(SparkAttempt attempt, Shuffle output) {
        long[] blocks = new long[output.reducers()];
        Arrays.fill(blocks, output.meanBlockBytes(attempt.partition()));
        return MapStatus.apply(fleet.get(attempt.executor()).address, blocks, attempt.id(), 0);
    }

    void killed(SparkAttempt attempt) {
        TaskKilled reason = new TaskKilled("killed", Scala.none(), Scala.none(), Scala.none());
        tasks.handleFailedTask(attempt.manager(), attempt.id(), TaskState.KILLED(), reason);
    }

    void threw(SparkAttempt attempt) {
        failed(
                attempt,
                new ExceptionFailure(
                        "Fault",
                        "",
                        new StackTraceElement[0],
                        "",
                        Option.empty(),
                        Scala.none(),
                        Scala.none(),
                        Scala.none()));
    }

    @SuppressWarnings("NullAway") // Spark takes a null address to mean that no executor is to blame
    void couldNotFetch(SparkAttempt attempt, FetchFailure failure) {
        BlockManagerId source = failure.blamesExecutor() ? fleet.get(failure.executor()).address : null;
        int shuffle = mirror.of(failure.shuffle()).shuffleId();
        failed(attempt, new FetchFailed(source, shuffle, failure.map(), failure.map(), attempt.partition(), ""));
    }

    private void failed(SparkAttempt attempt, TaskFailedReason reason) {
        tasks.handleFailedTask(attempt.manager(), attempt.id(), TaskState.FAILED(), reason);
    }
}
