package loiter.eventlog.read;

import static loiter.eventlog.read.EventLog.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import loiter.conf.Locality;
import loiter.conf.SparkKeys;
import loiter.event.TaskOutcome;
import org.jspecify.annotations.Nullable;

/** The fields of one event that Loiter uses, whatever their order. Those that the event lacks keep their defaults. */
final class Line {
    private static final Set<String> WANTED = Set.of(
            "SparkListenerLogStart",
            "DBCEventLoggingListenerMetadata",
            "SparkListenerEnvironmentUpdate",
            "SparkListenerApplicationStart",
            "SparkListenerApplicationEnd",
            "SparkListenerExecutorAdded",
            "SparkListenerExecutorRemoved",
            "SparkListenerJobStart",
            "SparkListenerJobEnd",
            "SparkListenerStageSubmitted",
            "SparkListenerStageCompleted",
            "SparkListenerTaskStart",
            "SparkListenerTaskEnd");

    private static final Set<String> JOB_PROPERTIES =
            Set.of("spark.scheduler.pool", "spark.jobGroup.id", "spark.sql.execution.id");

    /** A stage as one event describes it. */
    record Stage(LoggedStage stage, LoggedStage.Attempt attempt) {}

    String event = "";
    String version = "";
    long time = UNKNOWN;
    long rollover = UNKNOWN;
    int job = UNKNOWN;
    int stage = UNKNOWN;
    int stageAttempt;
    String executor = "";
    String host = "";
    int cores = UNKNOWN;
    String reason = "";
    boolean isMapTask;
    final Map<String, String> properties = new TreeMap<>();
    final List<Stage> stages = new ArrayList<>();

    long task = UNKNOWN;
    private int index = UNKNOWN;
    private int partition = UNKNOWN;
    private int attempt;
    private long launch = UNKNOWN;
    private long finish = UNKNOWN;
    private String locality = "";
    private boolean speculative;
    private LoggedTask.Metrics metrics = LoggedTask.Metrics.NONE;

    /** Stops as soon as the event turns out to be of no use. */
    Line(Cursor json) {
        for (boolean object = json.enterObject(); object && json.nextField(); ) {
            switch (json.name()) {
                case "Event" -> {
                    event = json.text();
                    if (!WANTED.contains(event)) {
                        return;
                    }
                }
                case "Spark Version" -> version = json.text();
                case "Rollover Number" -> rollover = json.number();
                case "Timestamp", "Submission Time", "Completion Time" -> time = json.number();
                case "Job ID" -> job = json.integer();
                case "Stage ID" -> stage = json.integer();
                case "Stage Attempt ID" -> stageAttempt = Math.max(0, json.integer());
                case "Executor ID" -> executor = json.text();
                case "Removed Reason" -> reason = json.text();
                case "Job Result" -> reason = json.textOf("Result");
                case "Task End Reason" -> reason = json.textOf("Reason");
                case "Task Type" -> isMapTask = json.text().equals("ShuffleMapTask");
                case "Spark Properties" -> readProperties(json, Line::isSetting);
                case "Properties" -> readProperties(json, JOB_PROPERTIES::contains);
                case "Executor Info", "Task Info" -> readInfo(json);
                case "Task Metrics" -> readMetrics(json);
                case "Stage Info" -> readStage(json);
                case "Stage Infos" -> {
                    for (boolean array = json.enterArray(); array && json.nextItem(); ) {
                        readStage(json);
                    }
                }
                default -> {}
            }
        }
    }

    /** The attempt that a task event tells of, or null if too little of it is there. */
    @Nullable
    LoggedTask toTask(String executorId, @Nullable TaskOutcome outcome) {
        if (task == UNKNOWN || index == UNKNOWN || launch <= 0 || executorId.isEmpty()) {
            return null;
        }
        Locality level =
                switch (locality) {
                    case "NODE_LOCAL" -> Locality.NODE_LOCAL;
                    case "RACK_LOCAL" -> Locality.RACK_LOCAL;
                    case "ANY" -> Locality.ANY;
                    default -> Locality.PROCESS_LOCAL;
                };
        long end = Math.max(launch, finish);
        return new LoggedTask(
                task,
                stageAttempt,
                index,
                partition,
                attempt,
                executorId,
                level,
                speculative,
                launch,
                end,
                outcome,
                metrics);
    }

    private static boolean isSetting(String key) {
        return SparkKeys.named(key) != null
                || key.equals("spark.master")
                || key.equals("spark.databricks.preemption.enabled")
                || (key.contains(".resource.") && key.endsWith(".amount"));
    }

    private void readProperties(Cursor json, Predicate<String> wanted) {
        for (boolean object = json.enterObject(); object && json.nextField(); ) {
            if (wanted.test(json.name()) && !json.text().isEmpty()) {
                properties.put(json.name(), json.text());
            }
        }
    }

    private void readInfo(Cursor json) {
        for (boolean object = json.enterObject(); object && json.nextField(); ) {
            switch (json.name()) {
                case "Task ID" -> task = json.number();
                case "Index" -> index = json.integer();
                case "Partition ID" -> partition = json.integer();
                case "Attempt" -> attempt = Math.max(0, json.integer());
                case "Launch Time" -> launch = json.number();
                case "Finish Time" -> finish = json.number();
                case "Executor ID" -> executor = json.text();
                case "Host" -> host = json.text();
                case "Total Cores" -> cores = json.integer();
                case "Locality" -> locality = json.text();
                case "Speculative" -> speculative = json.flag();
                default -> {}
            }
        }
    }

    private void readMetrics(Cursor json) {
        long deserialize = 0;
        long run = 0;
        long input = 0;
        long local = 0;
        long fetched = 0;
        long fetchWait = 0;
        long written = 0;
        for (boolean object = json.enterObject(); object && json.nextField(); ) {
            switch (json.name()) {
                case "Executor Deserialize Time" -> deserialize = json.amount();
                case "Executor Run Time", "Result Serialization Time" -> run += json.amount();
                case "Input Metrics" -> input = json.amountOf("Bytes Read");
                case "Shuffle Read Metrics" -> {
                    for (boolean shuffle = json.enterObject(); shuffle && json.nextField(); ) {
                        switch (json.name()) {
                            case "Local Bytes Read" -> local = json.amount();
                            case "Remote Bytes Read" -> fetched = json.amount();
                            case "Fetch Wait Time" -> fetchWait = json.amount();
                            default -> {}
                        }
                    }
                }
                case "Shuffle Write Metrics" -> written = json.amountOf("Shuffle Bytes Written");
                default -> {}
            }
        }
        metrics = new LoggedTask.Metrics(
                deserialize, deserialize + run, input, local + fetched, written, fetched, fetchWait);
    }

    private void readStage(Cursor json) {
        int id = UNKNOWN;
        int number = 0;
        int tasks = 0;
        long submitted = UNKNOWN;
        long completed = UNKNOWN;
        boolean failed = false;
        List<Integer> parents = null;
        List<LoggedRdd> rdds = new ArrayList<>();
        for (boolean object = json.enterObject(); object && json.nextField(); ) {
            switch (json.name()) {
                case "Stage ID" -> id = json.integer();
                case "Stage Attempt ID" -> number = Math.max(0, json.integer());
                case "Number of Tasks" -> tasks = Math.max(0, json.integer());
                case "Submission Time" -> submitted = json.number();
                case "Completion Time" -> completed = json.number();
                case "Failure Reason" -> failed = true;
                case "Parent IDs" -> parents = json.integers();
                case "RDD Info" -> {
                    for (boolean array = json.enterArray(); array && json.nextItem(); ) {
                        rdds.add(readRdd(json));
                    }
                }
                default -> {}
            }
        }
        if (rdds.isEmpty()) {
            rdds.add(new LoggedRdd(UNKNOWN, tasks, false, List.of()));
        }
        if (id != UNKNOWN) {
            stages.add(new Stage(
                    new LoggedStage(id, rdds, parents),
                    new LoggedStage.Attempt(number, tasks, submitted, completed, failed)));
        }
    }

    private static LoggedRdd readRdd(Cursor json) {
        int id = UNKNOWN;
        int partitions = 0;
        boolean persisted = false;
        List<Integer> parents = List.of();
        for (boolean object = json.enterObject(); object && json.nextField(); ) {
            switch (json.name()) {
                case "RDD ID" -> id = json.integer();
                case "Number of Partitions" -> partitions = Math.max(0, json.integer());
                case "Parent IDs" -> parents = json.integers();
                case "Storage Level" -> {
                    for (boolean level = json.enterObject(); level && json.nextField(); ) {
                        persisted |= json.name().startsWith("Use ") && json.flag();
                    }
                }
                default -> {}
            }
        }
        return new LoggedRdd(id, partitions, persisted, parents);
    }
}
