package loiter.spark.reference;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;

/** All that a scheduler decides in a run: each launch with its end, and each job's end. */
final class Decisions implements Listener {
    private final Map<Long, String> attempts = new TreeMap<>();
    private final Map<Integer, String> jobs = new TreeMap<>();

    /** The kinds of thing that happened, to show what a set of cases covers. */
    final Set<String> features = new TreeSet<>();

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        StageAttempt stage = task.stage();
        attempts.put(
                task.id(),
                "task " + task.id() + ": job " + stage.job().id() + ", stage "
                        + stage.stage().id() + "." + stage.number()
                        + ", partition " + task.partition() + "." + task.attempt()
                        + (task.speculative() ? " (copy)" : "")
                        + " on " + task.executor().id() + " " + task.locality().sparkLabel() + " from "
                        + task.launchMillis() + " to " + now + ", " + outcome);
        features.addAll(List.of(task.locality().name(), outcome.name(), task.speculative() ? "copy" : "original"));
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        // When a run is given up depends on its timers, and is no decision of the scheduler's.
        jobs.put(
                job.id(),
                "job " + job.id() + " " + job.name() + ": " + outcome
                        + (outcome == JobOutcome.STALLED ? "" : " at " + now));
        features.add("job " + outcome);
    }

    List<String> lines() {
        return Stream.concat(attempts.values().stream(), jobs.values().stream()).toList();
    }
}
