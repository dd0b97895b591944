package loiter.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import loiter.cluster.lineage.Lineage;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.TaskOutcome;
import loiter.policy.Machines;
import loiter.scenario.App;
import loiter.scenario.Cluster;
import loiter.scheduler.Attempt;
import loiter.scheduler.Backend;
import loiter.scheduler.CachedPartitions;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.Locations;
import loiter.scheduler.RddNode;
import loiter.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** A Spark application in the world: it carries out what its scheduler decides, and tells it what comes of that. */
public final class Application implements Backend {
    private static final int TASK_ID_BITS = 40;

    private final World world;
    private final App spec;
    private final AppInfo info;
    private final Agenda agenda;
    private final Listener listener;
    private final Lineage lineage;
    private final JobArrivals arrivals;
    private final DriverTimers timers;
    private final CoreUse cores;
    private final Cues cues;
    private final Releases releases;
    private final Scheduler scheduler;
    private final List<Executor> executors = new ArrayList<>();

    private Watcher[] watchers = {};
    private long startTime = -1;
    private boolean hasEnded;
    private boolean isUnsettled;

    @SuppressWarnings("NullAway") // the parts keep this application, and call it only once it is made
    Application(World world, App spec, int index, World.Parts parts) {
        this.world = world;
        this.spec = spec;
        info = new AppInfo(index, spec.name(), spec.spark().get(SparkKeys.TASK_CPUS));
        agenda = world.agenda();
        listener = world.listener();
        lineage = new Lineage(world.catalogue(), this::stickyExecutors);
        arrivals = new JobArrivals(this);
        timers = new DriverTimers(this);
        cores = new CoreUse(info, listener);
        cues = new Cues(agenda);
        releases = new Releases(this);
        scheduler = parts.scheduler(this);
    }

    public World world() {
        return world;
    }

    public App spec() {
        return spec;
    }

    public AppInfo info() {
        return info;
    }

    public Cues cues() {
        return cues;
    }

    public Lineage lineage() {
        return lineage;
    }

    /** All that have ever joined, by index. */
    public List<Executor> executors() {
        return executors;
    }

    public int runningAttempts() {
        return cores.running();
    }

    /** How many tasks run at once on that many cores. */
    public int slotsOf(int coreCount) {
        return cores.slotsOf(coreCount);
    }

    public void watch(Watcher watcher) {
        watchers = Arrays.copyOf(watchers, watchers.length + 1);
        watchers[watchers.length - 1] = watcher;
    }

    void tell(Consumer<Watcher> news) {
        for (Watcher watcher : watchers) {
            news.accept(watcher);
        }
    }

    public boolean hasStarted() {
        return startTime >= 0;
    }

    public boolean hasEnded() {
        return hasEnded;
    }

    long startTime() {
        return startTime;
    }

    /** The scheduler, for giving it news. It is settled when the current step is over. */
    public Scheduler scheduler() {
        if (!isUnsettled) {
            isUnsettled = true;
            world.settleSoon(this);
        }
        return scheduler;
    }

    // The application's life

    /** The driver starts, and can take executors. */
    public void start() {
        startTime = agenda.now();
        listener.appStarted(agenda.nowMillis(), info);
    }

    /** The driver is ready for its jobs. */
    public void startJobs() {
        if (!hasEnded) {
            arrivals.start();
            scheduler();
        }
    }

    void settle() {
        scheduler.settle();
        if (releases.anyDue() && scheduler.pendingTasks() == 0) {
            releases.takeIdle().forEach(this::release);
            scheduler.settle();
        }
        isUnsettled = false;
        if (hasEnded) {
            return;
        }
        cores.report(agenda, scheduler.pendingTasks());
        timers.update(scheduler);
        for (Watcher watcher : watchers) {
            watcher.settled(scheduler);
        }
        if (arrivals.haveAllEnded() && cores.running() == 0) {
            finish();
        }
    }

    /** Ends an application that can get no further. */
    void giveUp() {
        if (!hasStarted()) {
            start();
        }
        String reason = world.control().whyNoExecutor(this);
        if (reason == null) {
            scheduler.giveUp();
        }
        endEarly(JobOutcome.STALLED, reason == null ? "it waits for a job that has stalled" : reason);
    }

    /** The driver stops, and all its jobs fail. */
    public void abort(String reason) {
        if (!hasEnded) {
            endEarly(JobOutcome.FAILED, reason);
        }
    }

    private void endEarly(JobOutcome outcome, String reason) {
        scheduler.endAll(outcome, reason);
        scheduler.settle();
        arrivals.abandonUnsubmitted(outcome, reason);
        finish();
    }

    private void finish() {
        hasEnded = true;
        timers.stop();
        world.appEnded(this);
        for (Executor executor : executors) {
            if (!executor.isGone()) {
                remove(executor, "the application has ended");
            }
        }
        cores.report(agenda, 0);
        listener.appEnded(agenda.nowMillis(), info);
    }

    public void cancelJob(String name) {
        arrivals.cancel(name);
    }

    public void unpersist(String rdd) {
        world.costModel().unpersist(lineage.shared(rdd));
        tell(Watcher::unpersisted);
        scheduler();
    }

    void forget(LiveShuffle shuffle) {
        tell(watcher -> watcher.forgotten(shuffle));
        scheduler.forget(shuffle);
        world.costModel().forget(shuffle);
    }

    // Executors

    /** An executor registers and gets its first offer. See {@link Scheduler.NewExecutor} for {@code declared}. */
    public Executor join(String id, int host, int coreCount, long memory, int declared) {
        Cluster.Host machine = world.topology().host(host);
        ExecutorInfo joined =
                new ExecutorInfo(info, executors.size(), id, machine.name(), machine.rack(), coreCount, memory);
        Executor executor = new Executor(this, joined, host, machine.slowness());
        executors.add(executor);
        cores.addExecutor(coreCount, 1);
        releases.joined(executor);
        listener.executorAdded(agenda.nowMillis(), joined);
        scheduler().executorJoined(new Scheduler.NewExecutor(joined.index(), host, cores.slotsOf(coreCount), declared));
        return executor;
    }

    /** The executor dies, and the driver hears of it. Does nothing to one that has gone. */
    public void lose(Executor executor, Scheduler.Loss loss, String reason) {
        if (!executor.isGone()) {
            remove(executor, reason);
            scheduler().executorLost(executor.info().index(), loss);
        }
    }

    private void remove(Executor executor, String reason) {
        executor.markGone();
        executor.running().forEach(execution -> stop(execution, TaskOutcome.EXECUTOR_LOST));
        world.costModel().executorGone(executor);
        if (!executor.isReleased()) {
            announceRemoval(executor, reason);
        }
    }

    private void release(Executor executor) {
        if (!executor.isGone()) {
            executor.markReleased();
            announceRemoval(executor, "released");
            scheduler.decommission(executor.info().index());
        }
    }

    private void announceRemoval(Executor executor, String reason) {
        cores.addExecutor(executor.info().cores(), -1);
        listener.executorRemoved(agenda.nowMillis(), executor.info(), reason);
    }

    /** Each partition of a sticky source prefers one live executor, by its number modulo their count. */
    private Locations stickyExecutors() {
        int[] live = executors.stream()
                .filter(executor -> !executor.isGone())
                .mapToInt(executor -> Locations.placeOfExecutor(executor.info().index()))
                .toArray();
        return live.length == 0 ? Locations.NONE : (partition, places) -> places.add(live[partition % live.length]);
    }

    // Attempts

    @Override
    public Killable launch(Attempt attempt) {
        Execution execution = executors.get(attempt.executor()).acquire();
        long now = agenda.nowMillis();
        execution.begin(attempt, agenda.now());
        cores.addRunning(1);
        listener.taskStarted(now, execution);
        world.costModel().start(execution);
        return execution;
    }

    void scheduleEnd(Execution execution, long time) {
        agenda.schedule(execution, time, Phase.TASK_END, (long) info.index() << TASK_ID_BITS | execution.id());
    }

    /** The freed slot is offered before the task's set learns the outcome, as it nearly always is in Spark. */
    void end(Execution execution, TaskOutcome outcome, @Nullable FetchFailure fetchFailure) {
        Attempt attempt = execution.launched();
        stop(execution, outcome);
        boolean waitsForResult =
                outcome == TaskOutcome.SUCCESS && world.costModel().reportsSuccessLater(execution);
        scheduler().attemptStopped(attempt);
        if (!waitsForResult) {
            scheduler.attemptReported(attempt, outcome, fetchFailure);
        }
    }

    private void stop(Execution execution, TaskOutcome outcome) {
        agenda.cancel(execution);
        world.costModel().stop(execution, outcome);
        listener.taskEnded(agenda.nowMillis(), execution, outcome);
        execution.on().release(execution);
        cores.addRunning(-1);
        world.noteProgress();
        for (Watcher watcher : watchers) {
            watcher.attemptEnded(execution, outcome);
        }
    }

    // The rest of what the scheduler asks

    @Override
    public long nowMillis() {
        return agenda.nowMillis();
    }

    @Override
    public Machines machines() {
        return world.machines();
    }

    @Override
    public void stageSubmitted(RddNode rdd) {
        cues.stageSubmitted(rdd.name());
    }

    @Override
    public void jobEnded(JobInfo job, JobOutcome outcome, String reason) {
        listener.jobEnded(agenda.nowMillis(), job, outcome, reason);
        arrivals.ended(job);
        world.noteProgress();
    }

    @Override
    public CachedPartitions cached(RddNode rdd) {
        return world.costModel().cached((LiveRdd) rdd);
    }

    @Override
    public Killable setAlarm(long delayMillis, Alarm kind, Runnable action) {
        Phase phase =
                kind == Alarm.RESUBMIT_FAILED_STAGES || kind == Alarm.STAGE_PLANNED ? Phase.RESUBMIT : Phase.ABORT;
        Step alarm = agenda.at(agenda.now() + Time.ofMillis(delayMillis), phase, () -> {
            if (!hasEnded) {
                action.run();
                scheduler();
            }
        });
        return () -> agenda.cancel(alarm);
    }

    @Override
    public void killExcluded(int executor) {
        world.control().killExcluded(executors.get(executor));
    }

    @Override
    public void hostExcluded(int host, boolean isExcluded) {
        world.control().hostExcluded(this, host, isExcluded);
    }
}
