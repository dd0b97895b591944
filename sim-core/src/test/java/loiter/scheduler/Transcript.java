package loiter.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import loiter.conf.Locality;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.event.WaitStep;

/** A run's decisions, a line each. */
final class Transcript implements Listener {
    final List<String> lines = new ArrayList<>();

    private void add(long now, String what) {
        lines.add(String.format(Locale.ROOT, "%6d %s", now, what));
    }

    private static String nameOf(StageAttempt attempt) {
        return attempt.stage().id() + "." + attempt.number();
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {
        add(
                now,
                "job " + job.name() + " needs "
                        + stages.stream()
                                .map(stage -> stage.id() + "=" + stage.name())
                                .toList());
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        add(now, ("job " + job.name() + " " + outcome + " " + reason).strip());
    }

    @Override
    public void taskStarted(long now, TaskInfo task) {
        String kind = task.speculative() ? "copy " : "launch ";
        add(
                now,
                kind + nameOf(task.stage()) + "/" + task.partition() + " on "
                        + task.executor().id() + " " + task.locality());
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        if (outcome != TaskOutcome.SUCCESS) {
            add(
                    now,
                    nameOf(task.stage()) + "/" + task.partition() + " on "
                            + task.executor().id() + " " + outcome);
        }
    }

    @Override
    public void waitChanged(long now, StageAttempt attempt, WaitStep step, Locality level) {
        if (step == WaitStep.EXPIRED || step == WaitStep.RESET) {
            add(now, nameOf(attempt) + " " + step + " to " + level);
        }
    }
}
