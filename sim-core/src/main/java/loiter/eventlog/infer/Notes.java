package loiter.eventlog.infer;

import java.util.ArrayList;
import java.util.List;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedJob;
import loiter.metrics.Units;
import loiter.scenario.Recorded;

/** What the import has measured, inferred and assumed, each as a phrase for people. */
final class Notes {
    final List<String> measured = new ArrayList<>();
    final List<String> inferred = new ArrayList<>();
    final List<String> assumed = new ArrayList<>();

    /** Notes what holds for the log as a whole, up to the end of its last job. */
    void describe(EventLog log, List<LoggedJob> jobs, List<StageSamples> runs, long end, boolean isDynamic) {
        long tasks = runs.stream().mapToLong(run -> run.samples.size()).sum();
        long failures = runs.stream()
                .flatMap(run -> run.failures.values().stream())
                .mapToLong(List::size)
                .sum();
        long lost = log.executors().stream()
                .filter(executor -> executor.wasLostBefore(end))
                .count();
        measured.add("the times of " + Units.count(tasks, "task") + " in " + Units.count(runs.size(), "stage") + " of "
                + Units.count(jobs.size(), "job")
                + (failures == 0 ? "" : ", and of " + Units.count(failures, "failed attempt")));
        measured.add("the arrival of " + Units.count(log.executors().size(), "executor")
                + (lost == 0 ? "" : ", and the loss of " + lost));
        if (jobs.size() > 1) {
            inferred.add("which job waited for which, and the driver's gaps between them");
        }
        if (isDynamic) {
            assumed.add(Recorded.AS_RECORDED);
        }
        long failed = jobs.stream().filter(job -> !job.succeeded()).count();
        if (failed > 0) {
            assumed.add(
                    "the " + Units.count(failed, "failed or cancelled job") + " would get no further than in the log");
        }
        if (runs.stream().anyMatch(run -> !run.stalls.isEmpty())) {
            assumed.add("an attempt that lost to a speculative copy would have run for as long again");
        }
        if (jobs.stream().anyMatch(job -> job.query() != null)) {
            assumed.add("SQL queries keep their recorded plans and partition counts");
        }
        assumed.add("task times repeat to within 2%, so a task that was slow for no visible cause is as slow anywhere");
    }
}
