package loiter.spark.reference;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.IntStream;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.scheduler.Backend;
import loiter.scheduler.JobRequest;
import org.apache.spark.SparkThrowable;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.JobWaiter;
import org.apache.spark.util.CallSite;
import scala.concurrent.ExecutionContext;
import scala.runtime.AbstractFunction2;
import scala.runtime.BoxedUnit;

/** Hands jobs to Spark, and passes on how they end. */
final class SparkJobs {
    private final DAGScheduler dag;
    private final Mirror mirror;
    private final Backend backend;
    private final List<JobInfo> byId = new ArrayList<>();
    private final Set<JobInfo> active = new LinkedHashSet<>();

    SparkJobs(DAGScheduler dag, Mirror mirror, Backend backend) {
        this.dag = dag;
        this.mirror = mirror;
        this.backend = backend;
    }

    JobInfo get(int id) {
        return byId.get(id);
    }

    void submit(JobRequest request) {
        JobInfo job = request.info();
        byId.add(job);
        active.add(job);
        start(request)
                .completionFuture()
                .onComplete(
                        result -> {
                            end(
                                    job,
                                    result.isSuccess()
                                            ? JobOutcome.SUCCEEDED
                                            : outcomeOf(result.failed().get()));
                            return BoxedUnit.UNIT;
                        },
                        ExecutionContext.parasitic$.MODULE$);
    }

    private JobWaiter<?> start(JobRequest request) {
        JobInfo job = request.info();
        CallSite site = new CallSite(job.name(), job.name());
        Properties properties = new Properties();
        Optional.ofNullable(job.pool()).ifPresent(pool -> properties.put("spark.scheduler.pool", pool));
        Optional.ofNullable(job.group()).ifPresent(group -> properties.put("spark.jobGroup.id", group));
        if (request.mapStage() != null) {
            return dag.submitMapStage(mirror.of(request.mapStage()), sizes -> BoxedUnit.UNIT, site, properties);
        }
        IntList chosen = request.partitions();
        IntStream partitions = chosen == null
                ? IntStream.range(0, request.rdd().partitions())
                : chosen.intStream().sorted();
        return dag.submitJob(
                mirror.of(request.rdd()),
                new NeverRun(),
                Scala.seq(partitions.<Object>mapToObj(Integer::valueOf).toList()),
                site,
                (partition, result) -> BoxedUnit.UNIT,
                properties);
    }

    private static JobOutcome outcomeOf(Throwable failure) {
        boolean wasCancelled =
                failure instanceof SparkThrowable spark && "SPARK_JOB_CANCELLED".equals(spark.getCondition());
        return wasCancelled ? JobOutcome.CANCELLED : JobOutcome.FAILED;
    }

    void giveUp() {
        List.copyOf(active).forEach(job -> end(job, JobOutcome.STALLED));
    }

    private void end(JobInfo job, JobOutcome outcome) {
        if (active.remove(job)) {
            backend.jobEnded(job, outcome, "");
        }
    }

    @SuppressWarnings("serial")
    private static final class NeverRun
            extends AbstractFunction2<TaskContext, scala.collection.Iterator<Object>, Object> implements Serializable {
        @Override
        public Object apply(TaskContext task, scala.collection.Iterator<Object> rows) {
            throw new UnsupportedOperationException("the cluster is simulated");
        }
    }
}
