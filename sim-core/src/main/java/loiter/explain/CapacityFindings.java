package loiter.explain;

import java.util.ArrayList;
import java.util.List;
import loiter.conf.SparkKeys;
import loiter.explain.Suspect.Remedy;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.Cluster;
import loiter.scenario.Distribution;
import loiter.scenario.Scenario;

/** The words and remedies for work that cannot use the executors, and for executors that are not there when it could. */
final class CapacityFindings {
    /** Pinned executors go one by one, and a long list of them is no advice. */
    private static final int MOST_REMOVALS = 3;

    private CapacityFindings() {}

    static Suspect nowhereToSpeculate(StageRun stage, double share) {
        String host = stage.times.lastHost();
        String evidence = "In " + stage.label() + ", " + Units.count(stage.marked, "task")
                + (stage.marked == 1 ? " was" : " were")
                + " marked as slow " + Units.time((double) (stage.end() - stage.firstMarkedAt))
                + " before the end, but no copy started. A copy never runs on the host of the slow attempt, and every executor is on "
                + host + ".";
        String advice = SparkKeys.SPECULATION.name()
                + " needs executors on a second host: spread them out or add one under cluster.hosts."
                + " A copy only helps if the host is slow, not the task.";
        return new Suspect(
                Cause.NOWHERE_TO_SPECULATE, share, "A speculative copy has nowhere to go", evidence, advice, List.of());
    }

    static Suspect longTask(Scenario scenario, StageRun stage, double share) {
        StageTimes times = stage.times;
        double needed = Math.ceil((double) times.millis() / times.lastMillis()) * stage.app.info.coresPerTask();
        String evidence = "Task " + times.lastPartition() + " of " + stage.label() + " took "
                + Units.time((double) times.lastMillis()) + " on " + times.lastHost() + ", "
                + Units.share((double) times.lastMillis() / stage.millis()) + " of the stage's time; the other "
                + (times.successes() == 2 ? "one took " : Units.count(times.successes() - 1) + " averaged ")
                + Units.time(times.meanOfAllButLast()) + "."
                + (needed < stage.cores()
                        ? " All its work would fit on " + Units.count(needed) + " of the " + Words.cores(stage.cores())
                                + " in that time."
                        : "");
        boolean jitters = scenario.recorded() == null && !(scenario.model().jitter() instanceof Distribution.Fixed);
        boolean unlucky = jitters || isSlow(scenario, times.lastHost());
        List<Remedy> remedies = new ArrayList<>();
        if (unlucky && !stage.app.declared.spark().get(SparkKeys.SPECULATION)) {
            remedies.add(Remedy.faster("Run a second copy of slow tasks", SparkKeys.SPECULATION, "true"));
        }
        remedies.addAll(fewerExecutors(scenario, stage.app, needed));
        String advice = "More executors or another wait cannot shorten it"
                + (unlucky && !remedies.isEmpty() ? "." : "; splitting its partition or a faster host can.");
        return new Suspect(Cause.LONG_TASK, share, "One long task bounds the job", evidence, advice, remedies);
    }

    private static boolean isSlow(Scenario scenario, String name) {
        double fastest = Double.MAX_VALUE;
        double own = 0;
        for (Cluster.Host host : scenario.cluster().hosts()) {
            fastest = Math.min(fastest, host.slowness());
            own = host.name().equals(name) ? host.slowness() : own;
        }
        return own > 1.2 * fastest;
    }

    static Suspect fewTasks(Scenario scenario, StageRun stage, double share) {
        String evidence = Words.capital(stage.label()) + " has " + Units.count(stage.attempt.tasks(), "task") + " for "
                + Words.cores(stage.cores()) + ", so "
                + Units.share(1 - stage.overall().busy() / stage.overall().held())
                + " of the cores had nothing to do for its " + Units.time((double) stage.millis()) + ".";
        double needed = Math.min(stage.app.cores.peakBusy(), stage.cores() / 2);
        String advice = "More partitions would make it faster.";
        return new Suspect(
                Cause.FEW_TASKS,
                share,
                "There are too few tasks to fill the executors",
                evidence,
                advice,
                fewerExecutors(scenario, stage.app, needed));
    }

    /** Which key sizes an application depends on the manager, so both are offered. */
    private static List<Remedy> fewerExecutors(Scenario scenario, AppRun app, double cores) {
        int each = app.peakCores() / app.peakExecutors();
        // Where other work needs more than this stage, it gets room to spare, since jobs queue on a full cluster.
        double busy = app.cores.meanBusy();
        int executors = (int) Math.max(1, Math.ceil((busy > cores ? 2 * busy : cores) / each));
        if (executors >= app.peakExecutors() || app.declared.spark().get(SparkKeys.DYNAMIC_ENABLED)) {
            return List.of();
        }
        String purpose = "To save core time, hold fewer executors";
        List<Cluster.PinnedExecutor> pinned = scenario.cluster().executors();
        if (scenario.recorded() == null && pinned.size() > executors) {
            List<Setting> removals = pinned.subList(executors, pinned.size()).stream()
                    .map(executor -> new Setting("cluster.executors." + executor.id(), "null"))
                    .toList();
            return removals.size() <= MOST_REMOVALS ? List.of(new Remedy(purpose, removals, true)) : List.of();
        }
        List<Setting> sized =
                new ArrayList<>(List.of(new Setting(SparkKeys.EXECUTOR_INSTANCES.name(), Integer.toString(executors))));
        if (scenario.recorded() == null && !app.declared.spark().isSet(SparkKeys.EXECUTOR_CORES)) {
            // Once their number is given, executors no longer fill their hosts.
            sized.add(new Setting(SparkKeys.EXECUTOR_CORES.name(), Integer.toString(each)));
        }
        return List.of(
                new Remedy(purpose, sized, true),
                Remedy.cheaper(purpose, SparkKeys.CORES_MAX, Integer.toString(executors * each)));
    }

    static Suspect lateExecutors(Scenario scenario, StageRun stage, double share) {
        String evidence = Words.capital(stage.label()) + " lost about "
                + Units.time(stage.timeSpent().executors()) + " of its " + Units.time((double) stage.millis())
                + " until the application had its " + Words.cores(stage.cores()) + ".";
        String title = "Tasks wait for executors to start";
        if (!stage.app.declared.spark().get(SparkKeys.DYNAMIC_ENABLED)) {
            boolean hostsAreLate = scenario.cluster().hosts().stream().anyMatch(host -> host.at() > 0);
            String sooner = "must start sooner (" + (hostsAreLate ? "the hosts' 'at', or " : "") + "cluster.startup).";
            String advice = scenario.apps().size() > 1
                    ? "Leave it room: cap the other applications (spark.cores.max, spark.executor.instances), or give them dynamic allocation. Else executors "
                            + sooner
                    : "No scheduler setting helps: the executors " + sooner;
            return new Suspect(Cause.LATE_EXECUTORS, share, title, evidence, advice, List.of());
        }
        Remedy remedy = Remedy.faster(
                "Keep them ready, at a cost in core time",
                SparkKeys.DYNAMIC_MIN_EXECUTORS,
                Integer.toString(stage.app.peakExecutors()));
        return new Suspect(
                Cause.LATE_EXECUTORS,
                share,
                title,
                evidence,
                "Dynamic allocation asks for executors only once tasks are queueing.",
                List.of(remedy));
    }

    static Suspect idleBetweenJobs(Scenario scenario, List<AppRun> apps, Summary summary) {
        double idle = 0;
        boolean dynamic = false;
        for (AppRun app : apps) {
            idle += app.heldBetweenJobs();
            dynamic |= app.declared.spark().get(SparkKeys.DYNAMIC_ENABLED);
        }
        double share = idle / summary.get(Metric.HELD_CORE_MS);
        String evidence = Units.coreTime(idle) + ", or " + Units.share(share)
                + " of the core time, passed between one job's end and the next submission.";
        Remedy remedy = dynamic
                ? Remedy.cheaper("Give idle executors back sooner", SparkKeys.DYNAMIC_EXECUTOR_IDLE_TIMEOUT, "10s")
                : Remedy.cheaper("Give idle executors back", SparkKeys.DYNAMIC_ENABLED, "true");
        String advice = "That time is the driver's or its users', and no scheduler setting shortens it.";
        boolean isLocalMode = scenario.cluster().executors().stream()
                .anyMatch(executor -> executor.id().equals("driver"));
        return new Suspect(
                Cause.IDLE_BETWEEN_JOBS,
                share,
                "Executors sit idle between jobs",
                evidence,
                advice,
                isLocalMode ? List.of() : List.of(remedy));
    }
}
