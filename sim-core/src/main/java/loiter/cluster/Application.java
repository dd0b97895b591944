package loiter.cluster;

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
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.TaskOutcome;
import loiter.policy.Machines;
import loiter.scenario.App;
import loiter.scheduler.Attempt;
import loiter.scheduler.Backend;
import loiter.scheduler.CachedPartitions;
import loiter.scheduler.FetchFailure;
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
    private final Membership membership;
    private final Scheduler scheduler;

    private Watcher[] watchers = {};
    private long startTime = -1;
    private boolean hasEnded;
    private boolean isUnsettled;

    @Nullable
    Application nextUnsettled;

    @SuppressWarnings("NullAway") // the parts keep this application, and call it only once it is made
    Application(World world, App spec, int index, World.Parts parts) {
        this.world = world;
        this.spec = spec;
        info = new AppInfo(index, spec.name(), spec.spark().get(SparkKeys.TASK_CPUS));
        agenda = world.agenda();
        listener = world.listener();
        arrivals = new JobArrivals(this);
        timers = new DriverTimers(this);
        cores = new CoreUse(info, listener);
        cues = new Cues(agenda);
        membership = new Membership(this, cores);
        lineage = new Lineage(world.catalogue(), membership::stickyExecutors);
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
        return membership.executors;
    }

    public Membership membership() {
        return membership;
    }

    public int runningAttempts() {
        return cores.running();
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
        settleSoon();
        return scheduler;
    }

    /** Has the application take stock when the current step is over. */
    public void settleSoon() {
        if (!isUnsettled) {
            isUnsettled = true;
            world.settleSoon(this);
        }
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
            settleSoon();
        }
    }

    void settle() {
        scheduler.settle();
        membership.releaseDue(scheduler);
        isUnsettled = false;
        if (hasEnded) {
            return;
        }
        cores.report(agenda, Math.min(scheduler.freeSlots(), scheduler.pendingTasks()));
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
        String reason = scheduler.pendingTasks() == 0 ? null : world.control().whyNoExecutor(this);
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
        membership.removeAll("the application has ended");
        cores.report(agenda, 0);
        listener.appEnded(agenda.nowMillis(), info);
    }

    public void cancelJob(String name) {
        arrivals.cancel(name);
    }

    public void unpersist(String rdd) {
        world.costModel().unpersist(lineage.shared(rdd));
        tell(Watcher::unpersisted);
        settleSoon();
    }

    void forget(LiveShuffle shuffle) {
        tell(watcher -> watcher.forgotten(shuffle));
        scheduler.forget(shuffle);
        world.costModel().forget(shuffle);
    }

    // Attempts

    @Override
    public Killable launch(Attempt attempt) {
        Execution execution = executors().get(attempt.executor()).acquire();
        long now = agenda.nowMillis();
        execution.begin(attempt, agenda);
        cores.addRunning(1);
        listener.taskStarted(now, execution);
        if (!execution.on().isGone()) {
            world.costModel().start(execution);
        }
        return execution;
    }

    void scheduleEnd(Execution execution, long time) {
        if (!execution.on().isGone()) {
            agenda.schedule(execution, time, Phase.TASK_END, (long) info.index() << TASK_ID_BITS | execution.id());
        }
    }

    /** The freed slot is offered before the task's set learns the outcome, as it nearly always is in Spark. */
    void end(Execution execution, TaskOutcome outcome, @Nullable FetchFailure fetchFailure) {
        Attempt attempt = execution.launched();
        stop(execution, outcome);
        close(execution, outcome);
        boolean waitsForResult =
                outcome == TaskOutcome.SUCCESS && world.costModel().reportsSuccessLater(execution);
        scheduler().attemptStopped(attempt);
        if (!waitsForResult) {
            scheduler.attemptReported(attempt, outcome, fetchFailure);
        }
    }

    /** The attempt does no more work. */
    void stop(Execution execution, TaskOutcome outcome) {
        agenda.cancel(execution);
        world.costModel().stop(execution, outcome);
    }

    /** The attempt gives up its slot. */
    void close(Execution execution, TaskOutcome outcome) {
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
    public int nextStageIndex() {
        return world.nextStageIndex();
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
                settleSoon();
            }
        });
        return () -> agenda.cancel(alarm);
    }

    @Override
    public void killExcluded(int executor) {
        world.control().killExcluded(executors().get(executor));
    }

    @Override
    public void hostExcluded(int host, boolean isExcluded) {
        world.control().hostExcluded(this, host, isExcluded);
    }
}
