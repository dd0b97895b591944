package loiter.eventlog.write;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The parts that Spark's events are made of, with every field that its reader insists on. */
final class Shapes {
    private final JsonGenerator json;

    Shapes(JsonGenerator json) {
        this.json = json;
    }

    void strings(String name, Map<String, String> values) {
        json.writeObjectPropertyStart(name);
        values.forEach(json::writeStringProperty);
        json.writeEndObject();
    }

    void numbers(String name, List<Integer> values) {
        json.writeArrayPropertyStart(name);
        values.forEach(value -> json.writeNumber(value.intValue()));
        json.writeEndArray();
    }

    void blockManager(String name, ExecutorInfo executor) {
        json.writeObjectPropertyStart(name)
                .writeStringProperty("Executor ID", executor.id())
                .writeStringProperty("Host", executor.host())
                .writeNumberProperty("Port", 1024 + executor.index() % 60_000)
                .writeEndObject();
    }

    void jobProperties(JobInfo job) {
        Map<String, String> properties = new TreeMap<>(Map.of("spark.job.description", job.name()));
        if (job.pool() != null) {
            properties.put("spark.scheduler.pool", job.pool());
        }
        if (job.group() != null) {
            properties.put("spark.jobGroup.id", job.group());
        }
        strings("Properties", properties);
    }

    /** Leaves the object open for its times. */
    void beginStage(StageInfo stage, int attempt, int tasks) {
        json.writeStartObject()
                .writeNumberProperty("Stage ID", stage.id())
                .writeNumberProperty("Stage Attempt ID", attempt)
                .writeStringProperty("Stage Name", stage.name())
                .writeNumberProperty("Number of Tasks", tasks)
                .writeArrayPropertyStart("RDD Info");
        stage.rdds().forEach(this::rdd);
        json.writeEndArray();
        numbers("Parent IDs", stage.parents());
        json.writeStringProperty("Details", "");
        numbers("Accumulables", List.of());
    }

    private void rdd(StageInfo.RddInfo rdd) {
        json.writeStartObject()
                .writeNumberProperty("RDD ID", rdd.id())
                .writeStringProperty("Name", rdd.name())
                .writeStringProperty("Callsite", "");
        numbers("Parent IDs", rdd.parents());
        json.writeObjectPropertyStart("Storage Level")
                .writeBooleanProperty("Use Disk", false)
                .writeBooleanProperty("Use Memory", rdd.persisted())
                .writeBooleanProperty("Deserialized", rdd.persisted())
                .writeNumberProperty("Replication", 1)
                .writeEndObject()
                .writeNumberProperty("Number of Partitions", rdd.partitions());
        zeros("Number of Cached Partitions", "Memory Size", "Disk Size");
        json.writeEndObject();
    }

    /** The outcome is null for an attempt that has only started. */
    void task(TaskInfo task, long finish, @Nullable TaskOutcome outcome) {
        boolean killed = outcome == TaskOutcome.KILLED;
        json.writeObjectPropertyStart("Task Info")
                .writeNumberProperty("Task ID", task.id())
                .writeNumberProperty("Index", task.partition())
                .writeNumberProperty("Attempt", task.attempt())
                .writeNumberProperty("Partition ID", task.partition())
                .writeNumberProperty("Launch Time", EventLogWriter.stamp(task.launchMillis()))
                .writeStringProperty("Executor ID", task.executor().id())
                .writeStringProperty("Host", task.executor().host())
                .writeStringProperty("Locality", task.locality().sparkLabel().name())
                .writeBooleanProperty("Speculative", task.speculative())
                .writeNumberProperty("Getting Result Time", 0)
                .writeNumberProperty("Finish Time", finish)
                .writeBooleanProperty("Failed", outcome != null && outcome != TaskOutcome.SUCCESS && !killed)
                .writeBooleanProperty("Killed", killed);
        numbers("Accumulables", List.of());
        json.writeEndObject();
    }

    void endReason(TaskInfo task, TaskOutcome outcome) {
        json.writeObjectPropertyStart("Task End Reason");
        switch (outcome) {
            case SUCCESS -> json.writeStringProperty("Reason", "Success");
            case KILLED ->
                json.writeStringProperty("Reason", "TaskKilled").writeStringProperty("Kill Reason", "no longer needed");
            case EXECUTOR_LOST ->
                json.writeStringProperty("Reason", "ExecutorLostFailure")
                        .writeStringProperty("Executor ID", task.executor().id())
                        .writeBooleanProperty("Exit Caused By App", true);
            case FETCH_FAILED -> {
                json.writeStringProperty("Reason", "FetchFailed")
                        .writeNullProperty("Block Manager Address")
                        .writeNumberProperty("Reduce ID", task.partition())
                        .writeStringProperty("Message", "simulated loss of a map output");
                zeros("Shuffle ID", "Map ID", "Map Index");
            }
            case FAILED -> {
                json.writeStringProperty("Reason", "ExceptionFailure")
                        .writeStringProperty("Class Name", "java.lang.RuntimeException")
                        .writeStringProperty("Description", "simulated failure");
                numbers("Stack Trace", List.of());
                numbers("Accumulator Updates", List.of());
            }
        }
        json.writeEndObject();
    }

    void metrics(TaskInfo task, long millis) {
        long remote = Math.min(task.remoteBytes(), task.shuffleReadBytes());
        json.writeObjectPropertyStart("Task Metrics").writeNumberProperty("Executor Run Time", millis);
        zeros("Executor Deserialize Time", "Result Size", "JVM GC Time", "Result Serialization Time");
        zeros("Memory Bytes Spilled", "Disk Bytes Spilled");
        json.writeObjectPropertyStart("Shuffle Read Metrics")
                .writeNumberProperty("Remote Bytes Read", remote)
                .writeNumberProperty("Local Bytes Read", task.shuffleReadBytes() - remote);
        zeros("Remote Blocks Fetched", "Local Blocks Fetched", "Fetch Wait Time");
        json.writeEndObject()
                .writeObjectPropertyStart("Shuffle Write Metrics")
                .writeNumberProperty("Shuffle Bytes Written", task.shuffleWriteBytes())
                .writeNumberProperty("Shuffle Write Time", 0)
                .writeEndObject()
                .writeObjectPropertyStart("Input Metrics")
                .writeNumberProperty("Bytes Read", task.inputBytes())
                .writeEndObject()
                .writeEndObject();
    }

    private void zeros(String... names) {
        for (String name : names) {
            json.writeNumberProperty(name, 0);
        }
    }
}
