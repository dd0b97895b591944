package loiter.scheduler.dag;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import loiter.conf.SparkVersion;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageInfo;
import loiter.scheduler.Backend;
import loiter.scheduler.JobRequest;
import loiter.scheduler.task.TaskScheduler;

/** The jobs that have not ended, and the ways in which a job or an attempt of a stage ends. */
final class ActiveJobs {
    private final StageGraph graph;
    private final TaskScheduler tasks;
    private final Backend backend;
    private final Listener listener;
    private final boolean successKillsLeftovers;
    private final boolean killsStagesBetweenAttempts;
    private final Map<Integer, ActiveJob> byId = new LinkedHashMap<>();

    ActiveJobs(SparkVersion version, StageGraph graph, TaskScheduler tasks, Backend backend, Listener listener) {
        this.graph = graph;
        this.tasks = tasks;
        this.backend = backend;
        this.listener = listener;
        successKillsLeftovers = version.isAtLeast(3, 0);
        killsStagesBetweenAttempts = version.isAtLeast(4, 0);
    }

    ActiveJob add(JobRequest request) {
        ActiveJob job = graph.add(request);
        byId.put(job.info().id(), job);
        List<StageInfo> stages = new ArrayList<>(job.stages().size());
        job.stages().forEach(stage -> stages.add(stage.info));
        listener.jobSubmitted(backend.nowMillis(), job.info(), stages);
        return job;
    }

    boolean isEmpty() {
        return byId.isEmpty();
    }

    void succeed(ActiveJob job) {
        if (job.request().mapStage() == null && successKillsLeftovers) {
            tasks.killStage(job.finalStage().id);
            killOwnStages(job, "its job has finished");
        }
        end(job, JobOutcome.SUCCEEDED, "");
    }

    void fail(int id, JobOutcome outcome, String reason) {
        ActiveJob job = byId.get(id);
        if (job != null) {
            killOwnStages(job, reason);
            end(job, outcome, reason);
        }
    }

    void failAll(Predicate<ActiveJob> which, JobOutcome outcome, String reason) {
        byId.values().stream()
                .filter(which)
                .toList()
                .forEach(job -> fail(job.info().id(), outcome, reason));
    }

    /** Fails every job that needs the stage's RDD, even through a stage of its own. */
    void abort(Stage stage, String reason) {
        failAll(job -> graph.needs(job, stage.rdd), JobOutcome.FAILED, reason);
    }

    /** Ends the stage's current attempt. The failure is empty if it completed. */
    void endAttempt(Stage stage, String failure) {
        if (failure.isEmpty()) {
            stage.failedAttempts.clear();
        }
        if (stage.isRunning) {
            stage.isRunning = false;
            listener.stageEnded(backend.nowMillis(), requireNonNull(stage.latest), failure);
        }
    }

    private void killOwnStages(ActiveJob job, String reason) {
        for (Stage stage : job.stages()) {
            boolean mayHaveTasks = stage.isRunning || (killsStagesBetweenAttempts && !stage.failedAttempts.isEmpty());
            if (mayHaveTasks && stage.jobs.size() == 1) {
                tasks.killStage(stage.id);
                endAttempt(stage, reason);
            }
        }
    }

    private void end(ActiveJob job, JobOutcome outcome, String reason) {
        if (byId.remove(job.info().id()) != null) {
            graph.remove(job).forEach(stage -> endAttempt(stage, "no job needs it any more"));
            backend.jobEnded(job.info(), outcome, reason);
        }
    }
}
