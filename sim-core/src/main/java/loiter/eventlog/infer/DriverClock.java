package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Time;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedExecutor;
import loiter.eventlog.read.LoggedJob;
import loiter.eventlog.read.LoggedStage;
import loiter.eventlog.read.LoggedTask;

/** The driver's timing that a log shows only indirectly. */
final class DriverClock {
    /** A launch this long after anything that causes an offer must have come from the timer. */
    private static final long QUIET_MILLIS = 50;

    private DriverClock() {}

    /**
     * The replay's time 0: just before the application started, at a tick of the timer that revives offers. A wait for
     * locality ends at a tick, so the timer's phase moves a short stage's time by up to its interval.
     */
    static long origin(EventLog log, SparkConf conf) {
        long interval = conf.get(SparkKeys.SCHEDULER_REVIVE_INTERVAL);
        LongArrayList causes = new LongArrayList();
        log.executors().forEach(executor -> causes.add(executor.added()));
        for (LoggedStage stage : log.stages().values()) {
            stage.attempts().forEach(attempt -> causes.add(attempt.submitted()));
            stage.tasks().forEach(task -> causes.add(task.finish()));
        }
        long[] sorted = causes.longStream().sorted().toArray();
        List<Long> phases = log.stages().values().stream()
                .flatMap(stage -> stage.tasks().stream())
                .filter(task -> task.locality().isRemote() && !task.speculative() && isQuiet(sorted, task.launch()))
                .map(task -> Math.floorMod(log.start() - task.launch(), interval))
                .toList();
        return log.start() - (long) Stats.weightedMedian(phases, Long::doubleValue, phase -> 1);
    }

    private static boolean isQuiet(long[] causes, long time) {
        int at = Arrays.binarySearch(causes, time - QUIET_MILLIS);
        int next = at < 0 ? -at - 1 : at;
        return next == causes.length || causes[next] > time + QUIET_MILLIS;
    }

    /** From asking for an executor to its arrival. Requests are not logged, so a job's backlog stands for one. */
    static long startup(EventLog log, SparkConf conf) {
        TreeSet<Long> arrivals = new TreeSet<>();
        log.executors().forEach(executor -> arrivals.add(executor.added()));
        List<Long> waits = new ArrayList<>();
        long backlog = conf.get(SparkKeys.DYNAMIC_SCHEDULER_BACKLOG_TIMEOUT);
        for (LoggedJob job : conf.get(SparkKeys.DYNAMIC_ENABLED) ? log.jobs() : List.<LoggedJob>of()) {
            Long arrival = arrivals.higher(job.submitted() + backlog);
            if (arrival != null && arrival <= job.ended()) {
                waits.add(arrival - job.submitted() - backlog);
            }
        }
        if (waits.isEmpty() && !arrivals.isEmpty()) {
            waits.add(arrivals.first() - log.start());
        }
        return Math.round(Stats.median(waits, Long::doubleValue));
    }

    /**
     * An executor is logged when it registers, and is offered only once it has started up. That shows where tasks were
     * waiting that it was free to take, and the others are taken to be alike.
     */
    static Map<String, Long> readyTimes(EventLog log, RecordedSettings settings) {
        Map<String, LoggedTask> firstTasks = new HashMap<>();
        Map<String, Long> backlogs = new HashMap<>();
        for (LoggedStage stage : log.stages().values()) {
            for (LoggedTask task : stage.tasks()) {
                LoggedTask first = firstTasks.get(task.executor());
                if (first == null || task.launch() < first.launch()) {
                    LoggedStage.Attempt attempt = stage.attempt(task.stageAttempt());
                    boolean isKnown = attempt != null && attempt.submitted() != EventLog.UNKNOWN && task.attempt() == 0;
                    firstTasks.put(task.executor(), task);
                    backlogs.put(
                            task.executor(), isKnown ? requireNonNull(attempt).submitted() : Time.NEVER);
                }
            }
        }
        Map<String, Long> times = new HashMap<>();
        List<Long> lags = new ArrayList<>();
        for (LoggedExecutor executor : log.executors()) {
            LoggedTask first = firstTasks.get(executor.id());
            if (first != null
                    && backlogs.getOrDefault(executor.id(), Time.NEVER) <= executor.added()
                    && executor.added() < first.launch()
                    && (!first.locality().isRemote() || settings.shortestWait() == 0)) {
                times.put(executor.id(), first.launch());
                lags.add(first.launch() - executor.added());
            }
        }
        long usualLag = (long) Stats.median(lags, Long::doubleValue);
        for (LoggedExecutor executor : log.executors()) {
            LoggedTask first = firstTasks.get(executor.id());
            long latest = first != null ? first.launch() : executor.wasRemoved() ? executor.removed() : Time.NEVER;
            times.putIfAbsent(executor.id(), Math.max(executor.added(), Math.min(latest, executor.added() + usualLag)));
        }
        return times;
    }
}
