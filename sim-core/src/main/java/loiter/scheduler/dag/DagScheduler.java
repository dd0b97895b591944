package loiter.scheduler.dag;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.policy.WaitingStage;
import loiter.scheduler.Backend;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.JobRequest;
import loiter.scheduler.MapOutputs;
import loiter.scheduler.Shuffle;
import loiter.scheduler.task.Planner;
import loiter.scheduler.task.TaskBatch;
import loiter.scheduler.task.TaskScheduler;

/** Submits each stage once its input is there, and again when its output is lost. */
public final class DagScheduler {
    private static final long RESUBMIT_DELAY_MILLIS = 200;

    private final TaskScheduler tasks;
    private final Backend backend;
    private final Listener listener;
    private final MapOutputTracker outputs;
    private final Preferences preferences;
    private final StageGraph graph;
    private final ActiveJobs jobs;
    private final int maxConsecutiveAttempts;
    private final int maxAttempts;
    private final boolean hasShuffleService;
    private final boolean fetchFailureBlamesHost;
    private final boolean forgivesDecommissions;
    private final boolean skippingUsesAnAttempt;

    /** The stages that a fetch failure has set aside until the timer. */
    private final Set<Stage> failed = new TreeSet<>(Stage.OLDEST_JOB_FIRST);

    /** The losses and fetch failures so far. */
    private int setbacks;

    public DagScheduler(SparkConf spark, TaskScheduler tasks, Backend backend, Listener listener) {
        this.tasks = tasks;
        this.backend = backend;
        this.listener = listener;
        outputs = new MapOutputTracker(tasks::hostOf);
        preferences = new Preferences(spark, backend, outputs, tasks::hostOf);
        graph = new StageGraph(outputs);
        jobs = new ActiveJobs(spark.version(), graph, tasks, backend, listener);
        maxConsecutiveAttempts = spark.get(SparkKeys.STAGE_MAX_CONSECUTIVE_ATTEMPTS);
        maxAttempts = Math.max(maxConsecutiveAttempts, spark.get(SparkKeys.STAGE_MAX_ATTEMPTS));
        hasShuffleService = spark.get(SparkKeys.SHUFFLE_SERVICE_ENABLED);
        fetchFailureBlamesHost = spark.get(SparkKeys.FILES_FETCH_FAILURE_UNREGISTER_OUTPUT_ON_HOST);
        forgivesDecommissions = spark.get(SparkKeys.STAGE_IGNORE_DECOMMISSION_FETCH_FAILURE);
        skippingUsesAnAttempt = spark.version().isAtLeast(3, 1);
    }

    // Jobs

    public void submit(JobRequest request) {
        preferences.forgetCaches();
        ActiveJob job = jobs.add(request);
        Stage last = job.finalStage();
        IntList partitions = request.partitions();
        if (last.outputs == null && partitions != null) {
            partitions.forEach((int partition) -> last.outstanding.set(partition, true));
        } else if (last.outputs == null) {
            last.outstanding.addAll(last.rdd.partitions());
        }
        if (last.outputs == null ? last.outstanding.count() == 0 : last.isAvailable()) {
            jobs.succeed(job);
        } else {
            submit(last);
        }
    }

    public void cancelJob(int job) {
        jobs.fail(job, JobOutcome.CANCELLED, "cancelled");
    }

    public void cancelGroup(String group) {
        jobs.failAll(job -> group.equals(job.info().group()), JobOutcome.CANCELLED, "its group was cancelled");
    }

    public void cancelStage(int id) {
        Stage stage = graph.find(id);
        if (stage != null) {
            List.copyOf(stage.jobs.keySet())
                    .forEach(job -> jobs.fail(job, JobOutcome.CANCELLED, "stage " + id + " was cancelled"));
        }
    }

    public void cancelAll() {
        endAll(JobOutcome.CANCELLED, "all jobs were cancelled");
    }

    public void endAll(JobOutcome outcome, String reason) {
        jobs.failAll(job -> true, outcome, reason);
    }

    public void giveUp() {
        if (!jobs.isEmpty()) {
            endAll(JobOutcome.STALLED, tasks.whyStalled());
        }
    }

    // Stages

    private void submit(Stage stage) {
        if (stage.isForgotten || stage.isWaiting || stage.isRunning || stage.isBeingPlanned || failed.contains(stage)) {
            return;
        }
        if (stage.nextAttempt >= maxAttempts) {
            jobs.abort(stage, "stage " + stage.id + " has used up its " + maxAttempts + " attempts");
            return;
        }
        if (stage.awaited != null && stage.awaited.areStillAwaited(setbacks)) {
            stage.isWaiting = true;
            return;
        }
        MissingParents parents =
                new MissingParents(stage, graph, rdd -> preferences.cached(rdd).isComplete(), setbacks);
        for (Stage skipped : parents.available) {
            if (skipped.nextAttempt == 0 && skippingUsesAnAttempt) {
                skipped.nextAttempt = 1;
            }
        }
        List<Stage> missing = parents.missing;
        stage.awaited = missing.isEmpty() ? null : parents;
        if (missing.isEmpty() && !stage.isPlanned && stage.rdd.planningMillis() > 0) {
            plan(stage);
        } else if (missing.isEmpty()) {
            startAttempt(stage);
        } else {
            for (Stage parent : missing) {
                submit(parent);
            }
            stage.isWaiting = true;
        }
    }

    private void plan(Stage stage) {
        stage.isBeingPlanned = true;
        backend.setAlarm(stage.rdd.planningMillis(), Backend.Alarm.STAGE_PLANNED, () -> {
            stage.isBeingPlanned = false;
            stage.isPlanned = true;
            submit(stage);
        });
    }

    private void startAttempt(Stage stage) {
        ActiveJob job = stage.jobs.firstEntry().getValue();
        ShuffleOutputs written = stage.outputs;
        if (written != null) {
            for (int map = 0; map < written.maps(); map++) {
                stage.outstanding.set(map, written.executorOf(map) == MapOutputs.MISSING);
            }
        }
        int count = stage.outstanding.count();
        StageAttempt attempt = new StageAttempt(
                job.info(), stage.info, stage.nextAttempt++, count, backend.nowMillis(), backend.nextStageIndex());
        stage.latest = attempt;
        stage.isRunning = true;
        listener.stageSubmitted(backend.nowMillis(), attempt);
        backend.stageSubmitted(stage.rdd);
        if (count == 0) {
            jobs.endAttempt(stage, "");
            passOn(stage);
            return;
        }
        IntList partitions = count == stage.rdd.partitions() ? null : stage.outstanding.ascending();
        Shuffle output = written == null ? null : written.shuffle;
        Planner news = new AttemptNews(stage, attempt.number(), outputs.epoch());
        attempt.footprint().add(news, stage);
        stage.outstanding.addTo(attempt.footprint());
        tasks.submit(new TaskBatch(attempt, stage.rdd, output, partitions, preferences.of(stage.rdd), news));
    }

    /** Hears about the tasks of one attempt of a stage, which were made in the given epoch. */
    private final class AttemptNews implements Planner {
        final Stage stage;
        final int number;
        final long epoch;

        AttemptNews(Stage stage, int number, long epoch) {
            this.stage = stage;
            this.number = number;
            this.epoch = epoch;
        }

        boolean isLatest() {
            return number == stage.nextAttempt - 1;
        }

        @Override
        public void taskSucceeded(int partition, int executor) {
            if (stage.isForgotten) {
                return;
            }
            if (!isLatest()) {
                tasks.partitionCompleted(stage.id, partition);
            }
            stage.outstanding.set(partition, false);
            if (stage.outputs != null) {
                outputs.register(stage.outputs, partition, executor, epoch);
                if (stage.isRunning && stage.outstanding.count() == 0) {
                    mapStageFinished(stage);
                }
            } else if (stage.outstanding.count() == 0) {
                jobs.endAttempt(stage, "");
                jobs.succeed(stage.jobs.firstEntry().getValue());
            }
        }

        @Override
        public boolean hasOutputElsewhere(int partition, int executor) {
            int holder = stage.outputs == null ? MapOutputs.MISSING : stage.outputs.executorOf(partition);
            return holder != MapOutputs.MISSING && holder != executor;
        }

        @Override
        public List<WaitingStage> waitingStages() {
            return stage.jobs.isEmpty()
                    ? List.of()
                    : stage.jobs.firstEntry().getValue().waitingStages();
        }

        @Override
        public void taskResubmitted(int partition) {
            stage.outstanding.set(partition, true);
        }

        @Override
        public void fetchFailed(FetchFailure failure) {
            if (!stage.isForgotten && isLatest()) {
                retryAfter(failure, stage, number, epoch);
            }
        }

        @Override
        public void taskSetAborted(String reason) {
            if (!stage.isForgotten) {
                jobs.abort(stage, reason);
            }
        }
    }

    private void mapStageFinished(Stage stage) {
        jobs.endAttempt(stage, "");
        outputs.advanceEpoch();
        preferences.forgetCaches();
        if (stage.isAvailable()) {
            passOn(stage);
        } else {
            submit(stage);
        }
    }

    /** Wakes the jobs and the stages that wait for a map stage whose output is all there. */
    private void passOn(Stage stage) {
        for (ActiveJob job : List.copyOf(stage.jobs.values())) {
            if (job.finalStage() == stage) {
                jobs.succeed(job);
            }
        }
        List<Stage> waiting = new ArrayList<>(stage.children);
        waiting.removeIf(child -> !child.isWaiting);
        waiting.sort(Stage.OLDEST_JOB_FIRST);
        waiting.forEach(child -> child.isWaiting = false);
        waiting.forEach(this::submit);
    }

    // Failures

    private void retryAfter(FetchFailure failure, Stage reader, int attempt, long epoch) {
        setbacks++;
        boolean wasLeaving = failure.blamesExecutor() && tasks.wasDecommissioned(failure.executor());
        if (!(wasLeaving && forgivesDecommissions)) {
            reader.failedAttempts.add(attempt);
        }
        jobs.endAttempt(reader, "a shuffle fetch failed");
        if (failure.blamesExecutor()) {
            outputs.unregister(failure);
        }
        if (reader.failedAttempts.size() >= maxConsecutiveAttempts || reader.nextAttempt >= maxAttempts) {
            jobs.abort(reader, "stage " + reader.id + " failed to fetch its input in too many attempts");
        } else {
            failed.add(graph.writerOf(failure.shuffle()));
            if (failed.add(reader)) {
                backend.setAlarm(RESUBMIT_DELAY_MILLIS, Backend.Alarm.RESUBMIT_FAILED_STAGES, this::resubmitFailed);
            }
        }
        if (failure.blamesExecutor()) {
            noteFailure(failure.executor(), epoch);
            outputs.removeFiles(failure.executor(), hasShuffleService && fetchFailureBlamesHost, epoch);
        }
    }

    private void resubmitFailed() {
        List<Stage> stages = failed.stream().filter(stage -> !stage.isForgotten).toList();
        failed.clear();
        if (!stages.isEmpty()) {
            preferences.forgetCaches();
            stages.forEach(this::submit);
        }
    }

    public void executorLost(int executor, boolean withItsWorker) {
        setbacks++;
        noteFailure(executor, outputs.epoch());
        if (withItsWorker || !hasShuffleService) {
            outputs.removeFiles(executor, withItsWorker, outputs.epoch());
        }
    }

    public void workerLost(int host) {
        setbacks++;
        outputs.removeHost(host);
        preferences.forgetCaches();
    }

    private void noteFailure(int executor, long epoch) {
        if (outputs.noteFailure(executor, epoch)) {
            preferences.forgetCaches();
        }
    }

    public MapOutputs outputsOf(Shuffle shuffle) {
        return outputs.of(shuffle);
    }

    public void forEachOutputOn(int executor, ObjIntConsumer<Shuffle> action) {
        outputs.forEachOn(executor, action);
    }

    public void outputMoved(Shuffle shuffle, int map, int from, int to) {
        outputs.move(shuffle, map, from, to);
    }

    public void forget(Shuffle shuffle) {
        outputs.forget(shuffle);
    }
}
