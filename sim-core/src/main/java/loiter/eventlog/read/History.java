package loiter.eventlog.read;

import static loiter.eventlog.read.EventLog.UNKNOWN;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import loiter.event.TaskOutcome;
import loiter.metrics.Units;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import org.jspecify.annotations.Nullable;

/** Gathers events into an {@link EventLog}, and fills in what old or damaged logs leave out. */
final class History {
    static final int MAX_TASKS = 20_000_000;
    static final int MAX_PARTITIONS = 2_000_000;

    static final int MAX_DAYS = 1000;

    private static final long DAY_MILLIS = 86_400_000;

    /** Only the wording of a removal tells a release from a loss. */
    private static final Pattern RELEASE = Pattern.compile(
            "(?i)explicit termination|killed by driver|by the driver|idle|released|decommission|exited from explicit"
                    + "|deleted by a user or the framework|cluster resize|autoscal");

    private final String file;
    private final Map<String, String> settings = new TreeMap<>();
    private final Map<String, LoggedExecutor> executors = new LinkedHashMap<>();
    private final Map<Integer, LoggedJob> jobs = new LinkedHashMap<>();
    private final Map<Integer, LoggedStage> stages = new TreeMap<>();
    private final Map<Long, Started> unfinished = new LinkedHashMap<>();
    private final LongSet ended = new LongOpenHashSet();
    private final IntSet endedAtNoTime = new IntOpenHashSet();
    private String version = "";
    private long start = UNKNOWN;
    private long end;
    private boolean listsExecutors;
    private int strayEvents;

    private record Started(LoggedStage stage, LoggedTask task) {}

    History(String file) {
        this.file = file;
    }

    void add(Line line) {
        end = Math.max(end, line.time);
        version = version.isEmpty() ? line.version : version;
        switch (line.event) {
            case "SparkListenerEnvironmentUpdate" -> line.properties.forEach(settings::putIfAbsent);
            case "SparkListenerApplicationStart" -> startApplication(line);
            case "SparkListenerExecutorAdded" -> addExecutor(line);
            case "SparkListenerExecutorRemoved" -> removeExecutor(line);
            case "SparkListenerJobStart" -> startJob(line);
            case "SparkListenerJobEnd" -> endJob(line);
            case "SparkListenerStageSubmitted", "SparkListenerStageCompleted" ->
                line.stages.forEach(seen -> stage(seen).note(seen.attempt()));
            case "SparkListenerTaskStart" -> addTask(line, null);
            case "SparkListenerTaskEnd" -> addTask(line, outcome(line.reason));
            default -> {}
        }
    }

    private void startApplication(Line line) {
        if (start != UNKNOWN && line.time != start) {
            throw new InputException(file, "holds more than one application; give the log of one");
        }
        start = line.time;
    }

    private void addExecutor(Line line) {
        if (line.time == UNKNOWN || line.executor.isEmpty()) {
            strayEvents++;
            return;
        }
        listsExecutors = true;
        LoggedExecutor seen = executors.get(line.executor);
        if (seen == null || seen.cores() == UNKNOWN) {
            executors.put(
                    line.executor, new LoggedExecutor(line.executor, line.host, line.cores, line.time, UNKNOWN, false));
        }
    }

    private void removeExecutor(Line line) {
        LoggedExecutor seen = executors.get(line.executor);
        if (seen != null && !seen.wasRemoved() && line.time >= seen.added()) {
            boolean released = RELEASE.matcher(line.reason).find();
            executors.put(
                    seen.id(),
                    new LoggedExecutor(seen.id(), seen.host(), seen.cores(), seen.added(), line.time, released));
        }
    }

    private void startJob(Line line) {
        List<Integer> ids = line.stages.stream()
                .map(seen -> stage(seen).id())
                .distinct()
                .sorted()
                .toList();
        jobs.putIfAbsent(
                line.job,
                new LoggedJob(
                        line.job,
                        line.time,
                        UNKNOWN,
                        false,
                        ids,
                        line.properties.get("spark.scheduler.pool"),
                        line.properties.get("spark.jobGroup.id"),
                        line.properties.get("spark.sql.execution.id")));
    }

    private void endJob(Line line) {
        LoggedJob job = jobs.get(line.job);
        if (job == null) {
            strayEvents++;
            return;
        }
        jobs.put(job.id(), job.withTimes(job.submitted(), line.time, line.reason.equals("JobSucceeded")));
        if (line.time == UNKNOWN) {
            endedAtNoTime.add(job.id());
        }
    }

    private LoggedStage stage(Line.Stage seen) {
        if (Math.max(seen.stage().lastRdd().partitions(), seen.attempt().tasks()) > MAX_PARTITIONS) {
            throw beyond(MAX_PARTITIONS, "partitions in one stage");
        }
        return stages.computeIfAbsent(seen.stage().id(), id -> seen.stage());
    }

    private static TaskOutcome outcome(String reason) {
        return switch (reason) {
            case "Success", "Resubmitted" -> TaskOutcome.SUCCESS;
            case "TaskKilled", "TaskCommitDenied" -> TaskOutcome.KILLED;
            case "FetchFailed" -> TaskOutcome.FETCH_FAILED;
            case "ExecutorLostFailure" -> TaskOutcome.EXECUTOR_LOST;
            default -> TaskOutcome.FAILED;
        };
    }

    private void addTask(Line line, @Nullable TaskOutcome outcome) {
        LoggedExecutor known = executors.get(line.executor);
        LoggedTask task = line.toTask(known == null ? line.executor : known.id(), outcome);
        LoggedStage stage = stages.get(line.stage);
        if (task == null
                || stage == null
                || task.launch() < start - DAY_MILLIS
                || Math.max(task.index(), task.partition()) >= MAX_PARTITIONS) {
            strayEvents++;
            return;
        }
        if (known == null) {
            executors.put(
                    line.executor,
                    new LoggedExecutor(line.executor, line.host, UNKNOWN, task.launch(), UNKNOWN, false));
        }
        end = Math.max(end, task.finish());
        if (outcome == null) {
            if (!ended.contains(task.id())) {
                unfinished.put(task.id(), new Started(stage, task));
            }
        } else if (ended.add(task.id())) { // a second end reports lost output, or comes late from a lost executor
            unfinished.remove(task.id());
            stage.tasks().add(task);
            if (line.isMapTask) {
                stage.markAsMap();
            }
        }
        if (ended.size() + unfinished.size() > MAX_TASKS) {
            throw beyond(MAX_TASKS, "task attempts");
        }
    }

    private InputException beyond(int limit, String what) {
        return new InputException(file, "has " + Limits.exceeded(what, limit));
    }

    EventLog finish(Set<String> damage) {
        for (Started started : unfinished.values()) {
            LoggedStage.Attempt attempt = started.stage().attempt(started.task().stageAttempt());
            long until = attempt == null || attempt.completed() == UNKNOWN ? end : attempt.completed();
            started.stage().tasks().add(started.task().cutAt(until));
        }
        for (LoggedStage stage : stages.values()) {
            stage.tasks().sort(Comparator.comparingLong(LoggedTask::launch).thenComparingLong(LoggedTask::id));
        }
        List<LoggedJob> timed = new ArrayList<>();
        for (LoggedJob job : jobs.values()) {
            timed.add(withTimes(
                    job,
                    timed.isEmpty()
                            ? Math.max(0, start)
                            : timed.get(timed.size() - 1).submitted()));
        }
        timed.sort(Comparator.comparingLong(LoggedJob::submitted));
        List<LoggedExecutor> arrivals = new ArrayList<>(executors.values());
        arrivals.sort(Comparator.comparingLong(LoggedExecutor::added));
        long first = start > 0 ? start : end;
        first = timed.isEmpty() ? first : Math.min(first, timed.get(0).submitted());
        first = arrivals.isEmpty() ? first : Math.min(first, arrivals.get(0).added());
        for (LoggedStage stage : stages.values()) {
            first = stage.hasRun() ? Math.min(first, stage.firstLaunch()) : first;
        }
        if (end - first > MAX_DAYS * DAY_MILLIS) {
            throw beyond(MAX_DAYS, "days between its first and last time");
        }
        noteDamage(damage, timed);
        return new EventLog(version, settings, first, end, arrivals, timed, stages, List.copyOf(damage));
    }

    /** Before Spark 1.3 jobs have no times, so they take those of their stages. */
    private LoggedJob withTimes(LoggedJob job, long previous) {
        if (job.submitted() != UNKNOWN && !endedAtNoTime.contains(job.id())) {
            long finish = job.hasEnded() ? Math.max(job.submitted(), job.ended()) : UNKNOWN;
            return job.withTimes(job.submitted(), finish, job.succeeded());
        }
        List<LoggedStage> ran = job.stages().stream()
                .map(stages::get)
                .filter(stage -> stage.hasRun() && stage.firstLaunch() >= previous)
                .toList();
        long submitted = job.submitted() != UNKNOWN
                ? job.submitted()
                : ran.stream().mapToLong(LoggedStage::firstLaunch).min().orElse(previous);
        long finish = ran.stream().mapToLong(LoggedStage::lastFinish).reduce(submitted, Math::max);
        boolean hasEnded = job.hasEnded() || endedAtNoTime.contains(job.id());
        return job.withTimes(submitted, hasEnded ? finish : UNKNOWN, job.succeeded());
    }

    private void noteDamage(Set<String> damage, List<LoggedJob> timed) {
        long open = timed.stream().filter(job -> !job.hasEnded()).count();
        if (open > 0) {
            damage.add(Units.count(open, "job") + (open == 1 ? " has no end and is" : " have no end and are")
                    + " left out of the replay");
        }
        long unknown = executors.values().stream()
                .filter(executor ->
                        executor.cores() == UNKNOWN && !executor.id().equals("driver"))
                .count();
        if (unknown > 0 && (listsExecutors || !version.isEmpty())) {
            damage.add("tasks ran on " + Units.count(unknown, "executor") + " whose arrival is not logged");
        }
        if (strayEvents > 0) {
            damage.add(Units.count(strayEvents, "event") + " could not be matched to a job, stage or executor");
        }
    }
}
