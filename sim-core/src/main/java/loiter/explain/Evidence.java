package loiter.explain;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
import loiter.event.WaitStep;
import loiter.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/** Listens to a run and keeps what an {@link Explanation} needs. It allocates for jobs and stages, never for tasks. */
public final class Evidence implements Listener {
    final Scenario scenario;
    final LostTime losses;

    private final @Nullable AppRun[] apps;
    private final long[] wastedMillis = new long[TaskOutcome.values().length];
    private final long[] wastedAttempts = new long[TaskOutcome.values().length];
    private long firstSubmission = Long.MAX_VALUE;
    private @Nullable JobRun lastJob;

    public Evidence(Scenario scenario) {
        this.scenario = scenario;
        this.losses = new LostTime(scenario);
        this.apps = new AppRun[scenario.apps().size()];
    }

    @Override
    public void appStarted(long now, AppInfo app) {
        apps[app.index()] = new AppRun(app, scenario.apps().get(app.index()));
    }

    @Override
    public void executorAdded(long now, ExecutorInfo executor) {
        of(executor.app()).executorChanged(now, executor, 1);
    }

    @Override
    public void executorRemoved(long now, ExecutorInfo executor, String reason) {
        of(executor.app()).executorChanged(now, executor, -1);
    }

    @Override
    public void coresChanged(long now, AppInfo app, double held, double busy, double waiting) {
        of(app).cores.change(now, held, busy, waiting);
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {
        firstSubmission = Math.min(firstSubmission, now);
        of(job.app()).jobSubmitted(now, job, stages);
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        lastJob = of(job.app()).jobEnded(now, job);
        if (outcome == JobOutcome.SUCCEEDED) {
            losses.add(lastJob);
        }
    }

    @Override
    public void stageSubmitted(long now, StageAttempt attempt) {
        of(attempt.job().app()).stageSubmitted(now, attempt);
    }

    @Override
    public void stageEnded(long now, StageAttempt attempt, String failure) {
        of(attempt.job().app()).stageEnded(now, attempt, !failure.isEmpty());
    }

    @Override
    public void taskStarted(long now, TaskInfo task) {
        StageRun stage = find(task.stage());
        if (stage != null) {
            stage.taskStarted(now, task);
        }
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        if (outcome != TaskOutcome.SUCCESS) {
            wastedMillis[outcome.ordinal()] += now - task.launchMillis();
            wastedAttempts[outcome.ordinal()]++;
        }
        StageRun stage = find(task.stage());
        if (stage != null) {
            stage.taskEnded(now, task, outcome);
        }
    }

    @Override
    public void taskMarkedSlow(long now, StageAttempt attempt, int partition) {
        StageRun stage = find(attempt);
        if (stage != null) {
            stage.markedSlow(now);
        }
    }

    @Override
    public void waitChanged(long now, StageAttempt attempt, WaitStep step, Locality level) {
        StageRun stage = find(attempt);
        if (stage != null) {
            stage.waiting.step(now, step, level);
        }
    }

    CriticalPath criticalPath() {
        return CriticalPath.endingWith(lastJob, firstSubmission);
    }

    /** Whether the last job waited, directly or not, for one that was there from about the start. */
    boolean isOneChain() {
        JobRun first = lastJob;
        while (first != null && first.before != null) {
            first = first.before;
        }
        return lastJob == null
                || first == null
                || 10 * (first.info.submitMillis() - firstSubmission) <= lastJob.end - firstSubmission;
    }

    List<AppRun> apps() {
        return Arrays.stream(apps).filter(Objects::nonNull).toList();
    }

    long wastedMillis(TaskOutcome outcome) {
        return wastedMillis[outcome.ordinal()];
    }

    long wastedAttempts(TaskOutcome outcome) {
        return wastedAttempts[outcome.ordinal()];
    }

    private @Nullable StageRun find(StageAttempt attempt) {
        return of(attempt.job().app()).find(attempt);
    }

    private AppRun of(AppInfo app) {
        return Objects.requireNonNull(apps[app.index()]);
    }
}
