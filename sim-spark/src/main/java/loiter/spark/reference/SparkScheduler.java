package loiter.spark.reference;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import loiter.cluster.Application;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskOutcome;
import loiter.scheduler.Attempt;
import loiter.scheduler.Backend;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.JobRequest;
import loiter.scheduler.MapOutputs;
import loiter.scheduler.RddNode;
import loiter.scheduler.Scheduler;
import loiter.scheduler.Shuffle;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskState;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.DAGSchedulerEvent;
import org.apache.spark.scheduler.DAGSchedulerEventProcessLoop;
import org.apache.spark.scheduler.ExecutorDecommissionInfo;
import org.apache.spark.scheduler.ExecutorProcessLost;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.ShuffleMapStage;
import org.apache.spark.scheduler.Stage;
import org.apache.spark.scheduler.TaskDescription;
import org.apache.spark.scheduler.TaskSet;
import org.apache.spark.scheduler.TaskSetManager;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Spark's DAG and task schedulers, on the simulation's thread and clock. It asks for every tick of both timers, and it
 * does not count pending tasks, so it suits neither dynamic allocation nor the metrics of idle time.
 */
final class SparkScheduler implements Scheduler, AutoCloseable {
    private final Backend backend;
    private final Listener listener;
    private final SparkFleet fleet;
    private final Mirror mirror;
    private final SparkTasks tasks;
    private final MapOutputTrackerMaster outputs;
    private final DAGScheduler dag;
    private final SparkJobs jobs;
    private final Reports reports;
    private final ArrayDeque<DAGSchedulerEvent> events = new ArrayDeque<>();
    private final Map<TaskSet, SparkAttempt.Origin> origins = new HashMap<>();
    private final Long2ObjectOpenHashMap<Backend.Killable> running = new Long2ObjectOpenHashMap<>();

    /** If pinned, offers come in order of joining and Spark's hash orders are Loiter's. */
    @SuppressWarnings("NullAway") // no task set is made before the constructor has finished
    SparkScheduler(Environment environment, Application app, boolean isPinned) {
        backend = app;
        listener = app.world().listener();
        SparkContext context = environment.with(app.spec().spark().values());
        VirtualTime time = new VirtualTime(backend);
        fleet = new SparkFleet(backend.machines(), app.info().coresPerTask());
        mirror = new Mirror(context, fleet);
        outputs = new MapOutputTrackerMaster(context.conf(), context.env().broadcastManager(), true);
        Scala.write(context.env(), "mapOutputTracker", outputs);
        tasks = new SparkTasks(context, fleet, time, isPinned, this::noteOrigin);
        tasks.start(app.spec().pools(), this::kill);
        SimulatedCache cache = new SimulatedCache(context, backend, mirror, fleet);
        dag = isPinned
                ? new PinnedPlanner(context, tasks, outputs, cache, time)
                : new DAGScheduler(context, tasks, context.listenerBus(), outputs, cache, context.env(), time);
        Scala.write(dag, "messageScheduler", time.timer(Backend.Alarm.RESUBMIT_FAILED_STAGES));
        dag.eventProcessLoop().stop();
        dag.setEventProcessLoop(new DAGSchedulerEventProcessLoop(dag) {
            @Override
            public void post(DAGSchedulerEvent event) {
                events.add(event);
            }
        });
        jobs = new SparkJobs(dag, mirror, backend);
        reports = new Reports(tasks, fleet, mirror);
    }

    private void noteOrigin(TaskSet set) {
        Stage stage = dag.stageIdToStage().apply(set.stageId());
        Shuffle output = stage instanceof ShuffleMapStage map ? ((Mirror.Exchange) map.shuffleDep()).shuffle : null;
        RddNode rdd = mirror.nodeOf(stage.rdd().id());
        StageInfo.RddInfo last =
                new StageInfo.RddInfo(rdd.id(), rdd.name(), rdd.partitions(), rdd.isPersisted(), List.of());
        StageInfo info = new StageInfo(stage.id(), output != null, List.of(last), List.of());
        StageAttempt attempt = new StageAttempt(
                jobs.get(set.priority()),
                info,
                set.stageAttemptId(),
                set.tasks().length,
                backend.nowMillis(),
                backend.nextStageIndex());
        origins.put(set, new SparkAttempt.Origin(attempt, rdd, output));
    }

    private void kill(long task) {
        Backend.Killable attempt = running.get(task);
        if (attempt != null) {
            attempt.kill();
        }
    }

    private void offer(List<SparkFleet.Member> executors, boolean areAll) {
        List<TaskDescription> launched = new ArrayList<>();
        Scala.list(tasks.resourceOffers(fleet.offersOf(executors), areAll))
                .forEach(some -> launched.addAll(Scala.list(some)));
        launched.sort(Comparator.comparingLong(TaskDescription::taskId));
        for (TaskDescription task : launched) {
            TaskSetManager manager =
                    requireNonNull(tasks.taskIdToTaskSetManager().get(task.taskId()));
            SparkAttempt.Origin origin = requireNonNull(origins.get(manager.taskSet()));
            SparkAttempt attempt =
                    new SparkAttempt(origin, manager, manager.taskInfos().apply(task.taskId()));
            fleet.get(attempt.executor()).freeSlots--;
            tasks.statusUpdate(task.taskId(), TaskState.RUNNING(), Unserialized.NOTHING);
            running.put(task.taskId(), backend.launch(attempt));
        }
    }

    @Override
    public void offerAll() {
        offer(fleet.all(), true);
    }

    @Override
    public void settle() {
        while (true) {
            while (!events.isEmpty()) {
                dag.eventProcessLoop().onReceive(events.remove());
            }
            if (!tasks.takeReviveRequest()) {
                return;
            }
            offerAll();
        }
    }

    @Override
    public void submit(JobRequest job) {
        listener.jobSubmitted(backend.nowMillis(), job.info(), List.of());
        jobs.submit(job);
    }

    @Override
    public void cancelJob(int job) {
        dag.cancelJob(job, Option.empty());
    }

    @Override
    public void cancelGroup(String group) {
        dag.cancelJobGroup(group, false, Option.empty());
    }

    @Override
    public void cancelStage(int stage) {
        dag.cancelStage(stage, Option.empty());
    }

    @Override
    public void cancelAll() {
        dag.cancelAllJobs();
    }

    @Override
    public void abort(Attempt attempt, String reason) {
        ((SparkAttempt) attempt).manager().abort(reason, Option.empty());
    }

    @Override
    public void giveUp() {
        jobs.giveUp();
    }

    @Override
    public void executorJoined(NewExecutor executor) {
        offer(List.of(fleet.add(executor)), false);
    }

    @Override
    public void withhold(int executor) {
        fleet.get(executor).isOffered = false;
    }

    @Override
    public void decommission(int executor) {
        if (!fleet.get(executor).isDecommissioned) {
            fleet.get(executor).isDecommissioned = true;
            withhold(executor);
            tasks.executorDecommission(SparkFleet.name(executor), new ExecutorDecommissionInfo("", Option.empty()));
        }
    }

    @Override
    public void executorLost(int executor, Loss loss) {
        withhold(executor);
        String id = SparkFleet.name(executor);
        Scala.list(tasks.taskIdToExecutorId().keys()).stream()
                .filter(task -> tasks.taskIdToExecutorId().apply(task).equals(id))
                .forEach(task -> running.remove((long) task));
        Option<String> worker = Option.apply(
                loss == Loss.WORKER_LOST ? fleet.get(executor).address.host() : null);
        tasks.executorLost(id, new ExecutorProcessLost("", worker, loss == Loss.CRASHED));
    }

    @Override
    public void workerLost(int host) {
        tasks.workerRemoved(SparkFleet.name(host), SparkFleet.name(host), "");
    }

    @Override
    public void attemptStopped(Attempt attempt) {
        running.remove(attempt.id());
        tasks.statusUpdate(attempt.id(), TaskState.FINISHED(), Unserialized.NOTHING);
        SparkFleet.Member executor = fleet.get(attempt.executor());
        executor.freeSlots++;
        if (executor.isOffered) {
            offer(List.of(executor), false);
        }
    }

    @Override
    public void attemptReported(Attempt reported, TaskOutcome outcome, @Nullable FetchFailure fetchFailure) {
        SparkAttempt attempt = (SparkAttempt) reported;
        switch (outcome) {
            case SUCCESS -> reports.succeeded(attempt);
            case KILLED -> reports.killed(attempt);
            case FETCH_FAILED -> reports.couldNotFetch(attempt, requireNonNull(fetchFailure));
            case FAILED, EXECUTOR_LOST -> reports.threw(attempt);
        }
    }

    @Override
    public boolean wantsOffers() {
        return true;
    }

    @Override
    public long checkSpeculation() {
        tasks.checkSpeculatableTasks();
        return backend.nowMillis();
    }

    @Override
    public int pendingTasks() {
        return 0;
    }

    @Override
    public int freeSlots() {
        return 0;
    }

    @Override
    public int pendingCopies() {
        return 0;
    }

    @Override
    public int unschedulableSets() {
        return 0;
    }

    @Override
    public MapOutputs outputsOf(Shuffle shuffle) {
        return new Registered(
                outputs.shuffleStatuses().apply(mirror.of(shuffle).shuffleId()).mapStatuses());
    }

    @Override
    public void forget(Shuffle shuffle) {
        // Spark keeps a shuffle until it is garbage, and no decision depends on when that is.
    }

    @Override
    public void close() {
        dag.stop(0);
        outputs.stop();
    }

    private static final class Registered implements MapOutputs {
        private final MapStatus[] statuses;

        Registered(MapStatus[] statuses) {
            this.statuses = statuses;
        }

        @Override
        public int executorOf(int map) {
            return statuses[map] == null
                    ? MISSING
                    : SparkFleet.number(statuses[map].location().executorId());
        }

        @Override
        public boolean isComplete() {
            return Arrays.stream(statuses).allMatch(Objects::nonNull);
        }

        /** Spark does not count changes to its outputs, so this is a hash of them. */
        @Override
        public long version() {
            long hash = 0;
            for (MapStatus status : statuses) {
                hash = HashCommon.murmurHash3(hash + (status == null ? 1 : status.mapId() + 2));
            }
            return hash;
        }
    }
}
