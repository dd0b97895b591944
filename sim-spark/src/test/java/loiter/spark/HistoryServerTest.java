package loiter.spark;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import loiter.event.Listener;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.eventlog.Codec;
import loiter.eventlog.write.EventLogWriter;
import loiter.experiment.Basis;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.history.FsHistoryProvider;
import org.apache.spark.status.AppStatusStore;
import org.apache.spark.status.api.v1.ApplicationInfo;
import org.apache.spark.status.api.v1.JobData;
import org.apache.spark.status.api.v1.StageData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

/** The History Server's own provider lists an exported log, and replays it into the store that its pages show. */
class HistoryServerTest {
    /** Every way in which an attempt or a job can end. */
    private static final String EVENTFUL = """
            name: eventful
            cluster:
              hosts: [{name: a, rack: x, cores: 2}, {name: b, rack: x, cores: 2}, {name: c, rack: y, cores: 2, slowness: 9}]
              executors: [{host: a}, {host: b}, {host: c}]
            datasets: {logs: {blocks: 12, replication: 1}}
            spark: {spark.speculation: true, spark.speculation.quantile: 0.5, spark.scheduler.mode: FAIR}
            pools: {etl: {weight: 2}}
            rdds:
              lines: {read: logs, compute: 1s, cache: true, size: 2m}
              counts: {shuffle: [lines], partitions: 30, compute: 2s}
              broken: {partitions: 2, compute: 1s, stage: {failures: {0: [1s, 1s, 1s, 1s]}}}
            jobs:
              - {name: count, rdd: counts, pool: etl, group: nightly}
              - {name: again, rdd: counts, after: count, partitions: [0]}
              - {name: fails, rdd: broken, after: again}
            events: [{at: 14s, killExecutor: "1"}]
            model: {slowdown: {ANY: 2}}
            """;

    @TempDir
    Path folder;

    @Test
    void opensAnExportedLog() throws Exception {
        Scenario scenario = Input.parse("eventful.yaml", EVENTFUL).scenario();
        Path log = folder.resolve("eventful.zstd");
        Summarizer summarizer = new Summarizer();
        Set<TaskOutcome> outcomes = EnumSet.noneOf(TaskOutcome.class);
        Listener noteOutcomes = new Listener() {
            @Override
            public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
                outcomes.add(outcome);
            }
        };
        try (OutputStream out = Codec.encode(log.toString(), Files.newOutputStream(log));
                EventLogWriter writer = new EventLogWriter(scenario, out)) {
            Simulation.run(scenario, writer, summarizer, noteOutcomes);
        }
        Summary run = summarizer.summary();
        assertThat(outcomes).containsExactlyInAnyOrder(TaskOutcome.values());

        FsHistoryProvider history =
                new FsHistoryProvider(new SparkConf(false).set("spark.history.fs.logDirectory", folder.toString()));
        try {
            history.checkForLogs();
            ApplicationInfo app = awaitListing(history);
            assertThat(app.name()).isEqualTo("eventful");
            assertThat(app.attempts().head().completed()).isTrue();
            check(history.getAppUI(app.id(), scala.Option.empty()).get().ui().store(), run);
        } finally {
            history.stop();
        }
        Summary recorded = requireNonNull(Basis.recordedIn(Input.open(log)));
        for (Metric metric : List.of(Metric.MAKESPAN_MS, Metric.JOBS, Metric.FAILED_JOBS, Metric.TASKS, Metric.ANY)) {
            assertThat(recorded.get(metric)).as(metric.column()).isEqualTo(run.get(metric));
        }
    }

    /** The provider reads logs on threads of its own. */
    private static ApplicationInfo awaitListing(FsHistoryProvider history) throws Exception {
        StandaloneCluster.await(() -> history.getListing().hasNext());
        return history.getListing().next();
    }

    private static void check(AppStatusStore store, Summary run) {
        List<JobData> jobs = CollectionConverters.asJava(store.jobsList(null));
        assertThat(jobs)
                .extracting(JobData::status)
                .containsExactly(JobExecutionStatus.FAILED, JobExecutionStatus.SUCCEEDED, JobExecutionStatus.SUCCEEDED);
        assertThat((double) jobs.get(0).completionTime().get().toInstant().toEpochMilli()
                        - jobs.get(2).submissionTime().get().toInstant().toEpochMilli())
                .isEqualTo(run.get(Metric.MAKESPAN_MS));
        assertThat(jobs.get(1).numSkippedStages()).isEqualTo(1);
        List<StageData> stages =
                CollectionConverters.asJava(store.stageList(null, false, false, new double[0], List.of()));
        assertThat(stages.stream()
                        .mapToLong(stage -> store.taskCount(stage.stageId(), stage.attemptId()))
                        .sum())
                .isEqualTo((long) run.get(Metric.TASKS));
        assertThat(stages.stream().mapToLong(StageData::inputBytes).sum()).isPositive();
        assertThat(store.executorList(false).size()).isEqualTo(3);
        assertThat(store.operationGraphForJob(0).size()).isEqualTo(2);
        assertThat(store.environmentInfo().sparkProperties().toString()).contains("spark.speculation");
    }
}
