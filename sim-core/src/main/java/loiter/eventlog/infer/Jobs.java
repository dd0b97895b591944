package loiter.eventlog.infer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loiter.engine.Time;
import loiter.eventlog.read.LoggedJob;
import loiter.scenario.Distribution;
import loiter.scenario.Job;
import loiter.scenario.Rdd;
import org.jspecify.annotations.Nullable;

/** The scenario's jobs, each submitted at its recorded gap after those that it waited for. */
final class Jobs {
    private static final String NO_WORK = "no-work";

    private final RecordedGraph graph;
    private final JobOrder order;
    private final Names names;
    private final long origin;
    private final Map<String, Rdd> extraRdds = new LinkedHashMap<>();
    private final List<Job> jobs = new ArrayList<>();

    Jobs(List<LoggedJob> logged, RecordedGraph graph, Names names, long origin) {
        this.graph = graph;
        this.order = new JobOrder(logged);
        this.names = names;
        this.origin = origin;
        logged.forEach(job -> jobs.add(convert(job)));
    }

    List<Job> jobs() {
        return jobs;
    }

    /** Those that the jobs ask for and that stand for no stage. */
    Collection<Rdd> extraRdds() {
        return extraRdds.values();
    }

    private Job convert(LoggedJob job) {
        StageSamples last = graph.finalRun(job).orElse(null);
        if (last == null) {
            // The job failed before its last stage began, or had nothing to do.
            List<StageSamples> ran = graph.resolve(job.stages(), job.ended());
            return ran.isEmpty()
                    ? job(job, extra(NO_WORK, ran), List.of(), false)
                    : job(job, extra("end-of-" + Names.of(job), ran), null, false);
        } else if (last.stage.isMap()) {
            return job(job, extra("shuffle-" + last.stage.id(), List.of(last)), null, true);
        }
        return job(job, last.name(), last.subset(), false);
    }

    private String extra(String name, List<StageSamples> runs) {
        extraRdds.putIfAbsent(name, Rdds.over(name, runs));
        return name;
    }

    private Job job(LoggedJob job, String rdd, @Nullable List<Integer> partitions, boolean mapStage) {
        List<LoggedJob> before = order.before(job);
        long since = before.stream().mapToLong(this::lastActivity).max().orElse(origin);
        long gap = Time.ofMillis(Math.max(0, job.submitted() - since));
        return new Job(
                Names.of(job),
                rdd,
                before.isEmpty() ? gap : 0,
                before.stream().map(Names::of).toList(),
                before.isEmpty() ? Distribution.ZERO : new Distribution.Fixed((double) gap),
                1,
                Distribution.ZERO,
                null,
                partitions,
                mapStage,
                names.pool(job),
                names.group(job));
    }

    /** A replayed job ends with its last task, so the driver's time after that belongs to the gap. */
    private long lastActivity(LoggedJob job) {
        return graph.finalRun(job)
                .filter(run -> job.succeeded())
                .map(run -> Math.max(job.submitted(), run.lastEndBy(job.ended())))
                .orElse(job.ended());
    }
}
