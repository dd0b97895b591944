package loiter.explain;

import loiter.conf.Locality;
import loiter.event.JobInfo;
import loiter.event.StageAttempt;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.event.WaitStep;
import org.jspecify.annotations.Nullable;

/** The evidence about one stage attempt, in constant space once it has ended. */
final class StageRun {
    private static final long NOT_YET = -1;

    final AppRun app;
    final StageAttempt attempt;
    final Waiting waiting = new Waiting();
    final StageTimes times = new StageTimes();

    /** The attempt whose end let this one be submitted, if the job had any before it. */
    final @Nullable StageRun before;

    /** An earlier job's stage that was served first from the same queue while this one waited. */
    @Nullable
    Ahead ahead;

    /** Tasks that were marked as slow, and the speculative copies that started. */
    int marked;

    int copies;
    long firstMarkedAt;

    /** A stage that others queued behind, without the chain of stages that a {@link StageRun} keeps alive. */
    record Ahead(JobInfo job, double coreMillis, long dealtAt) {}

    private final CoreTotals.Reading atSubmission;
    private int unlaunched;
    private int running;
    private long launchTimes;
    private long endedMillis;
    private long dealtAt = NOT_YET;
    private long end = NOT_YET;
    private CoreTotals.Reading whileDealing = CoreTotals.Reading.ZERO;
    private CoreTotals.Reading overall = CoreTotals.Reading.ZERO;
    private double ownCoreMillis;
    private double cores;
    private int hosts;
    private boolean failed;

    StageRun(AppRun app, StageAttempt attempt, @Nullable StageRun before) {
        this.app = app;
        this.attempt = attempt;
        this.before = before;
        this.unlaunched = attempt.tasks();
        this.atSubmission = app.cores.read(attempt.submitMillis());
    }

    void taskStarted(long now, TaskInfo task) {
        running++;
        launchTimes += now;
        if (task.speculative()) {
            copies++;
        } else if (task.attempt() == 0) {
            if (!waiting.isReported()
                    && task.locality() != Locality.NO_PREF
                    && app.cores.waitingSpan(now) > atSubmission.waitingSpan()) {
                // The policy does not say so, but cores were free while this task was pending.
                waiting.step(start(), WaitStep.REFUSED, task.locality());
            }
            waiting.launched(now, task.locality(), task.executor().host());
            if (--unlaunched == 0) {
                dealt(now);
            }
        }
    }

    void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        running--;
        launchTimes -= task.launchMillis();
        endedMillis += now - task.launchMillis();
        times.ended(now, task, outcome);
    }

    void markedSlow(long now) {
        firstMarkedAt = marked++ == 0 ? now : firstMarkedAt;
    }

    /** Every task has been launched once, or no more will be. */
    private void dealt(long now) {
        dealtAt = now;
        whileDealing = app.cores.read(now).since(atSubmission);
        ownCoreMillis = (endedMillis + running * now - launchTimes) * app.info.coresPerTask();
        cores = app.executorCores() > 0 || now == start() ? app.executorCores() : whileDealing.held() / (now - start());
        ahead = app.served(new Ahead(attempt.job(), ownCoreMillis, now), attempt.submitMillis());
    }

    void close(long now, boolean hasFailed) {
        if (end != NOT_YET) {
            return;
        }
        if (dealtAt == NOT_YET) {
            dealt(now);
        }
        end = now;
        failed = hasFailed;
        hosts = app.hosts();
        overall = app.cores.read(now).since(atSubmission);
        waiting.close();
    }

    long start() {
        return attempt.submitMillis();
    }

    long end() {
        return end;
    }

    long millis() {
        return end - start();
    }

    /** The cores that the application held when the last task was launched, or on average if all were gone by then. */
    double cores() {
        return cores;
    }

    /** The hosts that had an executor at the end. */
    int hosts() {
        return hosts;
    }

    /** What the application's cores did while this stage had tasks to launch. */
    CoreTotals.Reading whileDealing() {
        return whileDealing;
    }

    CoreTotals.Reading overall() {
        return overall;
    }

    /** Follows the last task: its own time, and before that what kept it from starting. */
    TimeSpent timeSpent() {
        double dealing = (double) (dealtAt - start());
        double executors = cores > 0 ? Math.max(0, dealing - whileDealing.held() / cores) : dealing;
        double locality = waiting.hasRefused() ? Math.min(whileDealing.delay(), dealing - executors) : 0;
        double rest = dealing - executors - locality;
        double own = whileDealing.busy() > 0 ? Math.min(1, ownCoreMillis / whileDealing.busy()) : 1;
        long lastLaunch = times.successes() > 0 && !failed ? Math.min(dealtAt, times.lastLaunch()) : dealtAt;
        return new TimeSpent(rest * own, 0, locality, rest * (1 - own), executors, 0)
                .scaledTo((double) (lastLaunch - start()))
                .plus(new TimeSpent(0, (double) (end - lastLaunch), 0, 0, 0, 0));
    }

    Bound bound() {
        TimeSpent spent = timeSpent();
        boolean lastTaskDominates = 2 * spent.finishing() >= spent.total();
        if (failed || (lastTaskDominates && times.lastWasRetry())) {
            return Bound.FAILURES;
        } else if (lastTaskDominates
                && times.successes() > 1
                && times.lastMillis() >= Math.max(1, 2 * times.meanOfAllButLast())) {
            return Bound.LONG_TASK;
        } else if (3 * spent.finishing() >= 2 * spent.total()) {
            return Bound.TASK_TIME;
        }
        double most =
                Math.max(Math.max(spent.starting(), spent.locality()), Math.max(spent.queueing(), spent.executors()));
        if (spent.locality() == most) {
            return Bound.LOCALITY_WAIT;
        } else if (spent.executors() == most) {
            return Bound.EXECUTOR_START;
        }
        return spent.queueing() == most ? Bound.OTHER_STAGES : Bound.CORES;
    }

    /** As in {@code stage 3 (counts)}. */
    String label() {
        return Words.stage(attempt.stage());
    }
}
