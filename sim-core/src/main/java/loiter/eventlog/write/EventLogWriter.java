package loiter.eventlog.write;

import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.engine.Draws;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.scenario.InputException;
import loiter.scenario.Scenario;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes the events of a run's one application as Spark would log them. Virtual time starts on 1 January 2020. */
public final class EventLogWriter implements Listener, AutoCloseable {
    private static final long EPOCH_MILLIS = 1_577_836_800_000L;

    private final Scenario scenario;
    private final JsonGenerator json;
    private final Shapes shapes;

    /**
     * Closing the writer closes the stream.
     *
     * @throws InputException if the scenario has several applications, since a log holds one
     */
    public EventLogWriter(Scenario scenario, OutputStream out) {
        if (scenario.apps().size() != 1) {
            throw new InputException(
                    scenario.name(),
                    "an event log holds one application, and this scenario has "
                            + scenario.apps().size());
        }
        this.scenario = scenario;
        this.json =
                JsonFactory.builder().rootValueSeparator("").build().createGenerator(ObjectWriteContext.empty(), out);
        this.shapes = new Shapes(json);
    }

    /** The time that the log gives for one of the run's. */
    static long stamp(long millis) {
        return EPOCH_MILLIS + millis;
    }

    @Override
    public void appStarted(long now, AppInfo app) {
        begin("LogStart").writeStringProperty("Spark Version", scenario.sparkVersion() + ".0");
        end();
        begin("EnvironmentUpdate");
        shapes.strings("Spark Properties", properties(app));
        for (String section : List.of(
                "JVM Information",
                "Hadoop Properties",
                "System Properties",
                "Metrics Properties",
                "Classpath Entries")) {
            shapes.strings(section, Map.of());
        }
        end();
        begin("ApplicationStart")
                .writeStringProperty("App Name", app.name())
                .writeStringProperty(
                        "App ID", "loiter-" + scenario.name().replaceAll("\\W+", "-") + "-" + fingerprint())
                .writeNumberProperty("Timestamp", stamp(now))
                .writeStringProperty("User", "loiter");
        end();
    }

    /** The History Server lists one log for each id, so runs that differ in seed, settings or policy need their own. */
    private String fingerprint() {
        String what = scenario.apps().get(0).spark().values()
                + scenario.policy().name()
                + new TreeMap<>(scenario.policy().parameters())
                + scenario.cluster().hosts().size();
        return Integer.toHexString((int) Draws.seeded(scenario.seed()).of(what).bits(0));
    }

    private Map<String, String> properties(AppInfo app) {
        Map<String, String> properties =
                new TreeMap<>(scenario.apps().get(0).spark().values());
        properties.put("spark.app.name", app.name());
        properties.put(
                "spark.master",
                switch (scenario.cluster().manager()) {
                    case YARN -> "yarn";
                    case STANDALONE -> "spark://loiter:7077";
                    case KUBERNETES -> "k8s://loiter";
                });
        return properties;
    }

    @Override
    public void appEnded(long now, AppInfo app) {
        begin("ApplicationEnd").writeNumberProperty("Timestamp", stamp(now));
        end();
    }

    @Override
    public void executorAdded(long now, ExecutorInfo executor) {
        begin("ExecutorAdded")
                .writeNumberProperty("Timestamp", stamp(now))
                .writeStringProperty("Executor ID", executor.id())
                .writeObjectPropertyStart("Executor Info")
                .writeStringProperty("Host", executor.host())
                .writeNumberProperty("Total Cores", executor.cores());
        shapes.strings("Log Urls", Map.of());
        json.writeEndObject();
        end();
        begin("BlockManagerAdded");
        shapes.blockManager("Block Manager ID", executor);
        json.writeNumberProperty("Maximum Memory", executor.memory()).writeNumberProperty("Timestamp", stamp(now));
        end();
    }

    @Override
    public void executorRemoved(long now, ExecutorInfo executor, String reason) {
        begin("ExecutorRemoved")
                .writeNumberProperty("Timestamp", stamp(now))
                .writeStringProperty("Executor ID", executor.id())
                .writeStringProperty("Removed Reason", reason);
        end();
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {
        begin("JobStart")
                .writeNumberProperty("Job ID", job.id())
                .writeNumberProperty("Submission Time", stamp(job.submitMillis()))
                .writeArrayPropertyStart("Stage Infos");
        for (StageInfo stage : stages) {
            shapes.beginStage(stage, 0, stage.rdds().get(0).partitions());
            json.writeEndObject();
        }
        json.writeEndArray();
        shapes.numbers("Stage IDs", stages.stream().map(StageInfo::id).toList());
        shapes.jobProperties(job);
        end();
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        begin("JobEnd")
                .writeNumberProperty("Job ID", job.id())
                .writeNumberProperty("Completion Time", stamp(now))
                .writeObjectPropertyStart("Job Result")
                .writeStringProperty("Result", outcome == JobOutcome.SUCCEEDED ? "JobSucceeded" : "JobFailed");
        if (outcome != JobOutcome.SUCCEEDED) {
            json.writeObjectPropertyStart("Exception").writeStringProperty("Message", reason);
            shapes.numbers("Stack Trace", List.of());
            json.writeEndObject();
        }
        json.writeEndObject();
        end();
    }

    @Override
    public void stageSubmitted(long now, StageAttempt attempt) {
        beginStageEvent("StageSubmitted", attempt);
        json.writeEndObject();
        shapes.jobProperties(attempt.job());
        end();
    }

    @Override
    public void stageEnded(long now, StageAttempt attempt, String failure) {
        beginStageEvent("StageCompleted", attempt);
        json.writeNumberProperty("Completion Time", stamp(now));
        if (!failure.isEmpty()) {
            json.writeStringProperty("Failure Reason", failure);
        }
        json.writeEndObject();
        end();
    }

    @Override
    public void taskStarted(long now, TaskInfo task) {
        beginTaskEvent("TaskStart", task);
        shapes.task(task, 0, null);
        end();
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        beginTaskEvent("TaskEnd", task);
        json.writeStringProperty("Task Type", task.stage().stage().isMap() ? "ShuffleMapTask" : "ResultTask");
        shapes.endReason(task, outcome);
        shapes.task(task, stamp(now), outcome);
        if (outcome != TaskOutcome.EXECUTOR_LOST) {
            shapes.metrics(task, now - task.launchMillis());
        }
        end();
    }

    private void beginStageEvent(String event, StageAttempt attempt) {
        begin(event).writeName("Stage Info");
        shapes.beginStage(attempt.stage(), attempt.number(), attempt.tasks());
        json.writeNumberProperty("Submission Time", stamp(attempt.submitMillis()));
    }

    private void beginTaskEvent(String event, TaskInfo task) {
        begin(event)
                .writeNumberProperty("Stage ID", task.stage().stage().id())
                .writeNumberProperty("Stage Attempt ID", task.stage().number());
    }

    private JsonGenerator begin(String event) {
        return json.writeStartObject().writeStringProperty("Event", "SparkListener" + event);
    }

    private void end() {
        json.writeEndObject().writeRaw('\n');
    }

    @Override
    public void close() {
        json.close();
    }
}
