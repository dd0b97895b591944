package loiter.metrics;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.conf.Locality;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.PerStage;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.metrics.Summary.Part;
import loiter.metrics.Summary.Problem;
import org.jspecify.annotations.Nullable;

/** Listens to one run and makes its {@link Summary}. It allocates for jobs and stages, never for tasks. */
public final class Summarizer implements Listener {
    private static final int REASONS_KEPT = 10;

    private record App(CoreTime cores, Int2ObjectOpenHashMap<LiveJob> jobs) {}

    private static final class LiveJob {
        final List<LiveStage> stages = new ArrayList<>(2);
        long tasks;

        /** The longest task of each stage, added up along the stages that ran one after another. */
        long chainMillis;
    }

    /** All that a task has to update, in one place, since thousands of jobs may be running. */
    private static final class LiveStage {
        final Levels levels = new Levels();
        final CoreTime cores;
        long workMillis;
        long longestMillis;

        /** The job's chain when the stage was submitted. */
        long chainBefore;

        LiveStage(CoreTime cores) {
            this.cores = cores;
        }
    }

    private final PerStage<LiveStage> liveStages = new PerStage<>();
    private final List<App> apps = new ArrayList<>();
    private final JobTally allJobs = new JobTally();
    private final Map<Breakdown, Map<String, JobTally>> parts = new EnumMap<>(Breakdown.class);
    private final List<Problem> problems = new ArrayList<>();
    private final Levels levels = new Levels();
    private long stages;
    private long remoteBytes;
    private long cacheHits;
    private long cacheMisses;
    private long evictions;
    private double cost = Double.NaN;

    /** Breaks the jobs down by size alone. */
    public Summarizer() {
        this(null);
    }

    /** Breaks the jobs down by size, and in this way too. */
    public Summarizer(@Nullable Breakdown by) {
        parts.put(Breakdown.SIZE, new HashMap<>());
        if (by != null) {
            parts.put(by, new HashMap<>());
        }
    }

    /** The result, once the run is over. */
    public Summary summary() {
        Map<Metric, Double> values = allJobs.values();
        // An attempt can outlive the job that started it, so the jobs' own counts may fall short.
        levels.putInto(values);
        for (App app : apps) {
            app.cores.addTo(values);
        }
        values.put(Metric.STAGES, (double) stages);
        values.put(Metric.REMOTE_BYTES, (double) remoteBytes);
        values.put(Metric.CACHE_HITS, (double) cacheHits);
        values.put(Metric.CACHE_MISSES, (double) cacheMisses);
        values.put(Metric.EVICTIONS, (double) evictions);
        values.put(Metric.COST, cost);
        return new Summary(values, allJobs.keptTimes(), problems, sortedParts());
    }

    private List<Part> sortedParts() {
        List<Part> sorted = new ArrayList<>();
        for (Map.Entry<Breakdown, Map<String, JobTally>> entry : parts.entrySet()) {
            Map<String, JobTally> tallies = new TreeMap<>(entry.getKey().order());
            tallies.putAll(entry.getValue());
            tallies.forEach((name, tally) -> sorted.add(new Part(entry.getKey(), name, Summary.of(tally.values()))));
        }
        return sorted;
    }

    @Override
    public void appStarted(long now, AppInfo app) {
        App started = new App(new CoreTime(app.coresPerTask()), new Int2ObjectOpenHashMap<>());
        // Applications may start out of order; an idle one holds the place of each that is still to come.
        while (apps.size() <= app.index()) {
            apps.add(new App(new CoreTime(1), new Int2ObjectOpenHashMap<>()));
        }
        apps.set(app.index(), started);
    }

    @Override
    public void appEnded(long now, AppInfo app) {
        apps.get(app.index()).cores.change(now, 0, 0);
    }

    @Override
    public void coresChanged(long now, AppInfo app, double held, double busy, double waiting) {
        apps.get(app.index()).cores.change(now, held, waiting);
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> graph) {
        apps.get(job.app().index()).jobs.put(job.id(), new LiveJob());
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        App app = apps.get(job.app().index());
        LiveJob live = app.jobs.remove(job.id());
        Levels jobLevels = new Levels();
        long workMillis = 0;
        for (LiveStage stage : live.stages) {
            jobLevels.addAll(stage.levels);
            workMillis += stage.workMillis;
        }
        double need = Math.max((double) live.chainMillis, workMillis / app.cores.peakSlots());
        double slowdown = Math.max(1, (now - job.submitMillis()) / Math.max(1, need));
        allJobs.add(job.submitMillis(), now, outcome, slowdown, jobLevels);
        for (Map.Entry<Breakdown, Map<String, JobTally>> entry : parts.entrySet()) {
            entry.getValue()
                    .computeIfAbsent(entry.getKey().partOf(job, live.tasks), name -> new JobTally())
                    .add(job.submitMillis(), now, outcome, slowdown, jobLevels);
        }
        if (outcome != JobOutcome.SUCCEEDED) {
            noteProblem(job, outcome, reason);
        }
    }

    private void noteProblem(JobInfo job, JobOutcome outcome, String reason) {
        int reasons = 0;
        for (int i = 0; i < problems.size(); i++) {
            Problem known = problems.get(i);
            if (known.outcome() == outcome) {
                if (known.reason().equals(reason)) {
                    problems.set(i, new Problem(outcome, reason, known.firstJob(), known.jobs() + 1));
                    return;
                }
                reasons++;
            }
        }
        if (reasons < REASONS_KEPT) {
            problems.add(new Problem(outcome, reason, job.name(), 1));
        }
    }

    @Override
    public void stageSubmitted(long now, StageAttempt attempt) {
        stages++;
        App app = appOf(attempt);
        LiveStage stage = new LiveStage(app.cores);
        liveStages.put(attempt, stage);
        stage.levels.addTo(attempt.footprint());
        LiveJob job = app.jobs.get(attempt.job().id());
        if (job != null) {
            // A retry after a fault does not move a job into a larger size.
            job.tasks += attempt.number() == 0 ? attempt.tasks() : 0;
            job.stages.add(stage);
            stage.chainBefore = job.chainMillis;
        }
    }

    @Override
    public void stageEnded(long now, StageAttempt attempt, String failure) {
        LiveStage stage = liveStages.remove(attempt);
        LiveJob job = appOf(attempt).jobs.get(attempt.job().id());
        if (stage != null && job != null) {
            job.chainMillis = Math.max(job.chainMillis, stage.chainBefore + stage.longestMillis);
        }
    }

    @Override
    public void taskStarted(long now, TaskInfo task) {
        Locality level = task.locality();
        levels.add(level);
        LiveStage stage = liveStages.get(task.stage());
        if (stage != null) {
            stage.levels.add(level);
        }
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        LiveStage stage = liveStages.get(task.stage());
        long millis = now - task.launchMillis();
        boolean succeeded = outcome == TaskOutcome.SUCCESS;
        (stage != null ? stage.cores : appOf(task.stage()).cores).attemptEnded(millis, succeeded);
        remoteBytes += task.remoteBytes();
        cacheHits += task.cacheHits();
        cacheMisses += task.cacheMisses();
        if (succeeded && stage != null) {
            stage.workMillis += millis;
            stage.longestMillis = Math.max(stage.longestMillis, millis);
        }
    }

    @Override
    public void blockEvicted(long now, ExecutorInfo executor, String rdd, int partition) {
        evictions++;
    }

    @Override
    public void billed(long now, double amount) {
        cost = amount;
    }

    private App appOf(StageAttempt attempt) {
        return apps.get(attempt.job().app().index());
    }
}
