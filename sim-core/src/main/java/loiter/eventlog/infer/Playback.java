package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import loiter.conf.Locality;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedExecutor;
import loiter.eventlog.read.LoggedJob;
import loiter.eventlog.read.LoggedRdd;
import loiter.eventlog.read.LoggedStage;
import loiter.eventlog.read.LoggedTask;

/** Tells listeners what a log recorded, as if it were a run. Jobs with no end are left out, as in the replay. */
final class Playback {
    /** The order of things that happen in one millisecond. */
    private enum Kind {
        EXECUTOR_ADDED,
        JOB_SUBMITTED,
        STAGE_SUBMITTED,
        TASK_STARTED,
        TASK_ENDED,
        STAGE_ENDED,
        JOB_ENDED,
        EXECUTOR_REMOVED
    }

    /** With the change that it makes to the cores that are held, and to those that are busy. */
    private record Happening(long millis, Kind kind, int held, double busy, Consumer<Listener> tell) {}

    private record Attempt(LoggedTask logged, StageAttempt stage, ExecutorInfo executor, long launchMillis)
            implements TaskInfo {
        @Override
        public long id() {
            return logged.id();
        }

        @Override
        public int partition() {
            return logged.partitionOrIndex();
        }

        @Override
        public int attempt() {
            return logged.attempt();
        }

        @Override
        public Locality locality() {
            return logged.locality();
        }

        @Override
        public boolean speculative() {
            return logged.speculative();
        }

        @Override
        public long inputBytes() {
            return logged.metrics().input();
        }

        @Override
        public long shuffleReadBytes() {
            return logged.metrics().shuffleRead();
        }

        @Override
        public long shuffleWriteBytes() {
            return logged.metrics().shuffleWrite();
        }

        @Override
        public long remoteBytes() {
            return 0;
        }

        @Override
        public int cacheHits() {
            return 0;
        }

        @Override
        public int cacheMisses() {
            return 0;
        }
    }

    private final EventLog log;
    private final Slots slots;
    private final AppInfo app;
    private final long origin;
    private final long end;
    private final List<Happening> happenings = new ArrayList<>();
    private final Map<String, ExecutorInfo> executors = new HashMap<>();
    private int stageAttempts;

    Playback(EventLog log, RecordedFleet fleet, Slots slots, Names names, AppInfo app, long origin) {
        this.log = log;
        this.slots = slots;
        this.app = app;
        this.origin = origin;
        List<LoggedJob> jobs = log.jobs().stream().filter(LoggedJob::hasEnded).toList();
        this.end = jobs.stream().mapToLong(LoggedJob::ended).max().orElse(log.start());
        log.executors().forEach(executor -> add(executor, fleet));
        IntSet played = new IntOpenHashSet();
        for (LoggedJob job : jobs) {
            JobInfo info = new JobInfo(
                    app, job.id(), Names.of(job), 0, names.pool(job), names.group(job), job.submitted() - origin);
            add(job, info);
            job.stages().stream()
                    .map(log::stage)
                    .filter(stage -> stage.hasRun() && stage.firstLaunch() <= job.ended() && played.add(stage.id()))
                    .forEach(stage -> add(stage, info));
        }
        happenings.sort(Comparator.comparingLong(Happening::millis).thenComparing(Happening::kind));
    }

    void play(Listener listener) {
        listener.appStarted(0, app);
        double held = 0;
        double busy = 0;
        for (Happening happening : happenings) {
            happening.tell().accept(listener);
            if (happening.held() != 0 || happening.busy() != 0) {
                held += happening.held();
                busy += happening.busy();
                listener.coresChanged(happening.millis(), app, held, Math.min(held, busy), 0);
            }
        }
        listener.appEnded(millis(end), app);
    }

    private long millis(long time) {
        return Math.min(time, end) - origin;
    }

    private void add(LoggedExecutor logged, RecordedFleet fleet) {
        String id = logged.id();
        ExecutorInfo executor = new ExecutorInfo(
                app, executors.size(), fleet.id(id), fleet.host(id), fleet.rack(fleet.host(id)), fleet.cores(id), 0);
        executors.put(id, executor);
        long from = millis(logged.added());
        long until = millis(logged.wasRemoved() ? logged.removed() : end);
        String reason = until == millis(end) ? "the application ended" : logged.released() ? "released" : "lost";
        happenings.add(
                new Happening(from, Kind.EXECUTOR_ADDED, executor.cores(), 0, to -> to.executorAdded(from, executor)));
        happenings.add(new Happening(
                until, Kind.EXECUTOR_REMOVED, -executor.cores(), 0, to -> to.executorRemoved(until, executor, reason)));
    }

    private void add(LoggedJob job, JobInfo info) {
        List<StageInfo> stages =
                job.stages().stream().map(id -> info(log.stage(id))).toList();
        JobOutcome outcome = job.succeeded() ? JobOutcome.SUCCEEDED : JobOutcome.FAILED;
        String reason = job.succeeded() ? "" : "it failed or was cancelled in the log";
        long until = millis(job.ended());
        add(info.submitMillis(), Kind.JOB_SUBMITTED, to -> to.jobSubmitted(info.submitMillis(), info, stages));
        add(until, Kind.JOB_ENDED, to -> to.jobEnded(until, info, outcome, reason));
    }

    private static StageInfo info(LoggedStage stage) {
        LoggedRdd last = stage.lastRdd();
        return new StageInfo(
                stage.id(),
                stage.isMap(),
                List.of(new StageInfo.RddInfo(last.id(), Names.of(stage), last.partitions(), false, List.of())),
                Objects.requireNonNullElse(stage.parents(), List.of()));
    }

    private void add(LoggedStage stage, JobInfo job) {
        Map<Integer, List<LoggedTask>> attempts = stage.tasks().stream()
                .collect(Collectors.groupingBy(LoggedTask::stageAttempt, TreeMap::new, Collectors.toList()));
        attempts.forEach((number, tasks) -> {
            LoggedStage.Attempt logged = Objects.requireNonNullElse(
                    stage.attempt(number),
                    new LoggedStage.Attempt(number, tasks.size(), EventLog.UNKNOWN, EventLog.UNKNOWN, false));
            long launch = tasks.get(0).launch();
            long submitted = logged.submitted() == EventLog.UNKNOWN ? launch : Math.min(launch, logged.submitted());
            long from = Math.max(job.submitMillis(), millis(submitted));
            long completed = logged.completed() == EventLog.UNKNOWN ? stage.lastFinish() : logged.completed();
            long until = Math.max(from, millis(completed));
            StageAttempt attempt = new StageAttempt(job, info(stage), number, logged.tasks(), from, stageAttempts++);
            add(from, Kind.STAGE_SUBMITTED, to -> to.stageSubmitted(from, attempt));
            add(until, Kind.STAGE_ENDED, to -> to.stageEnded(until, attempt, logged.failed() ? "it failed" : ""));
            tasks.forEach(task -> add(task, attempt));
        });
    }

    private void add(LoggedTask logged, StageAttempt stage) {
        long from = Math.max(stage.submitMillis(), millis(logged.launch()));
        long until = Math.max(from, millis(logged.launch() + slots.heldMillis(logged)));
        TaskInfo task = new Attempt(logged, stage, requireNonNull(executors.get(logged.executor())), from);
        TaskOutcome outcome = Objects.requireNonNullElse(logged.outcome(), TaskOutcome.KILLED);
        double cores = app.coresPerTask();
        happenings.add(new Happening(from, Kind.TASK_STARTED, 0, cores, to -> to.taskStarted(from, task)));
        happenings.add(new Happening(until, Kind.TASK_ENDED, 0, -cores, to -> to.taskEnded(until, task, outcome)));
    }

    private void add(long millis, Kind kind, Consumer<Listener> tell) {
        happenings.add(new Happening(millis, kind, 0, 0, tell));
    }
}
