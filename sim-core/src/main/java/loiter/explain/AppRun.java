package loiter.explain;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkKeys;
import loiter.engine.Time;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.scenario.App;
import loiter.scenario.Distribution;
import loiter.scenario.Job;
import org.jspecify.annotations.Nullable;

/** The live jobs, stages and executors of one application, and the links between them that make critical paths. */
final class AppRun {
    final AppInfo info;
    final App declared;
    final CoreTotals cores;

    private final boolean fair;
    private final Map<String, Job> declaredJobs = new HashMap<>();
    private final Int2ObjectOpenHashMap<JobRun> jobs = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<StageRun> stages = new Int2ObjectOpenHashMap<>();
    private final Map<String, JobRun> lastEndedByName = new HashMap<>();
    private final Map<String, StageRun.Ahead> aheadByQueue = new HashMap<>();
    private final Object2IntOpenHashMap<String> executorsByHost = new Object2IntOpenHashMap<>();
    private @Nullable StageRun lastEnded;
    private @Nullable StageRun lastFound;
    private int executors;
    private int executorCores;
    private int peakExecutors;
    private int peakCores;
    private double heldAtLastJobEnd;
    private double heldBeforeJobs;
    private double heldBetweenJobs;

    AppRun(AppInfo info, App declared) {
        this.info = info;
        this.declared = declared;
        this.cores = new CoreTotals(info);
        this.fair = declared.spark().get(SparkKeys.SCHEDULER_MODE) == SchedulingMode.FAIR;
        for (Job job : declared.jobs()) {
            declaredJobs.put(job.name(), job);
        }
    }

    /** An executor joins (+1) or leaves (-1). */
    void executorChanged(long now, ExecutorInfo executor, int direction) {
        cores.executorChanged(now, executor.cores(), direction);
        executors += direction;
        executorCores += direction * executor.cores();
        peakExecutors = Math.max(peakExecutors, executors);
        peakCores = Math.max(peakCores, executorCores);
        if (executorsByHost.addTo(executor.host(), direction) + direction == 0) {
            executorsByHost.removeInt(executor.host());
        }
    }

    void jobSubmitted(long now, JobInfo job, List<StageInfo> graph) {
        if (jobs.isEmpty() && lastEndedByName.isEmpty()) {
            heldBeforeJobs = cores.read(now).held();
        } else if (jobs.isEmpty()) {
            heldBetweenJobs += cores.read(now).held() - heldAtLastJobEnd;
        }
        int finalStage = -1;
        for (StageInfo stage : graph) {
            finalStage = Math.max(finalStage, stage.id());
        }
        jobs.put(job.id(), new JobRun(job, finalStage, awaited(job)));
    }

    /** The job that this one is declared to follow, unless it was due later anyway. */
    private @Nullable JobRun awaited(JobInfo job) {
        Job declaredJob = declaredJobs.get(job.name());
        if (declaredJob == null) {
            return null;
        }
        JobRun latest = null;
        for (String name : declaredJob.after()) {
            JobRun ended = lastEndedByName.get(name);
            if (ended != null && (latest == null || ended.end > latest.end)) {
                latest = ended;
            }
        }
        if (latest != null && declaredJob.delay() instanceof Distribution.Fixed delay) {
            return job.submitMillis() - latest.end <= delay.value() / Time.MILLISECOND + 1 ? latest : null;
        }
        return latest;
    }

    JobRun jobEnded(long now, JobInfo info) {
        JobRun job = jobs.remove(info.id());
        job.end = now;
        if (lastEnded != null
                && lastEnded.end() == now
                && lastEnded.attempt.stage().id() == job.finalStage) {
            job.last = lastEnded;
        }
        lastEndedByName.put(info.name(), job);
        heldAtLastJobEnd = cores.read(now).held();
        return job;
    }

    void stageSubmitted(long now, StageAttempt attempt) {
        JobRun job = jobs.get(attempt.job().id());
        StageRun before = job == null ? null : job.last;
        // The parent that let it start may have run on behalf of another job.
        if (lastEnded != null
                && lastEnded.end() == now
                && attempt.stage().parents().contains(lastEnded.attempt.stage().id())) {
            before = lastEnded;
        }
        stages.put(attempt.stage().id(), new StageRun(this, attempt, before));
        lastFound = null;
    }

    void stageEnded(long now, StageAttempt attempt, boolean failed) {
        StageRun stage = find(attempt);
        if (stage == null) {
            return;
        }
        stages.remove(attempt.stage().id());
        stage.close(now, failed);
        lastFound = null;
        lastEnded = stage;
        JobRun job = jobs.get(attempt.job().id());
        if (job != null) {
            job.last = stage;
        }
    }

    /** Null once the attempt has ended. */
    @SuppressWarnings("ReferenceEquality") // a shortcut: the same attempt is mostly asked for again and again
    @Nullable
    StageRun find(StageAttempt attempt) {
        if (lastFound != null && lastFound.attempt == attempt) {
            return lastFound;
        }
        StageRun stage = stages.get(attempt.stage().id());
        lastFound = stage != null && stage.attempt.number() == attempt.number() ? stage : null;
        return lastFound;
    }

    /** Notes that a stage has launched all its tasks, and returns the large one that went before it in its queue. */
    StageRun.@Nullable Ahead served(StageRun.Ahead stage, long waitingSince) {
        String queue = fair ? poolOf(stage.job()) : "";
        StageRun.Ahead known = aheadByQueue.get(queue);
        boolean overlaps = known != null && known.dealtAt() > waitingSince;
        if (known == null || !overlaps || stage.coreMillis() >= known.coreMillis()) {
            aheadByQueue.put(queue, stage);
        }
        return known != null && overlaps && known.job().id() < stage.job().id() ? known : null;
    }

    static String poolOf(JobInfo job) {
        return Objects.requireNonNullElse(job.pool(), Pool.DEFAULT_NAME);
    }

    boolean isFair() {
        return fair;
    }

    int hosts() {
        return executorsByHost.size();
    }

    int executorCores() {
        return executorCores;
    }

    int peakExecutors() {
        return peakExecutors;
    }

    int peakCores() {
        return peakCores;
    }

    double heldBeforeJobs() {
        return heldBeforeJobs;
    }

    /** The core-milliseconds held between the application's jobs. */
    double heldBetweenJobs() {
        return heldBetweenJobs;
    }
}
