package loiter.scheduler.driver;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import java.util.function.ObjIntConsumer;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.TaskOutcome;
import loiter.scheduler.Attempt;
import loiter.scheduler.Backend;
import loiter.scheduler.FetchFailure;
import loiter.scheduler.JobRequest;
import loiter.scheduler.MapOutputs;
import loiter.scheduler.Scheduler;
import loiter.scheduler.Shuffle;
import loiter.scheduler.dag.DagScheduler;
import loiter.scheduler.task.Mailbox;
import loiter.scheduler.task.TaskScheduler;
import org.jspecify.annotations.Nullable;

/** Loiter's own scheduler. What concerns the planner goes through its mailbox, and waits there until the next settling. */
public final class Driver implements Scheduler {
    private final Mailbox mailbox = new Mailbox();
    private final TaskScheduler tasks;
    private final DagScheduler dag;

    public Driver(TaskScheduler.Setup setup, Backend backend, Listener listener) {
        tasks = new TaskScheduler(setup, backend, listener, mailbox);
        dag = new DagScheduler(setup.spark(), tasks, backend, listener);
    }

    @Override
    public void settle() {
        do {
            mailbox.deliverAll();
        } while (tasks.reviveIfWanted());
    }

    @Override
    public void submit(JobRequest job) {
        mailbox.post(() -> dag.submit(job));
    }

    @Override
    public void cancelJob(int job) {
        mailbox.post(() -> dag.cancelJob(job));
    }

    @Override
    public void cancelGroup(String group) {
        mailbox.post(() -> dag.cancelGroup(group));
    }

    @Override
    public void cancelStage(int stage) {
        mailbox.post(() -> dag.cancelStage(stage));
    }

    @Override
    public void cancelAll() {
        mailbox.post(dag::cancelAll);
    }

    @Override
    public void endAll(JobOutcome outcome, String reason) {
        mailbox.post(() -> dag.endAll(outcome, reason));
    }

    @Override
    public void giveUp() {
        mailbox.post(dag::giveUp);
    }

    @Override
    public void executorLost(int executor, Loss loss) {
        tasks.executorLost(executor, loss);
        mailbox.post(() -> dag.executorLost(executor, loss == Loss.WORKER_LOST));
    }

    @Override
    public void workerLost(int host) {
        mailbox.post(() -> dag.workerLost(host));
    }

    @Override
    public void abort(Attempt attempt, String reason) {
        tasks.abort(attempt, reason);
    }

    @Override
    public void executorJoined(NewExecutor executor) {
        tasks.executorJoined(executor);
    }

    @Override
    public void withhold(int executor) {
        tasks.withhold(executor);
    }

    @Override
    public void decommission(int executor) {
        tasks.decommission(executor);
    }

    @Override
    public void attemptStopped(Attempt attempt) {
        tasks.attemptStopped(attempt);
    }

    @Override
    public void attemptReported(Attempt attempt, TaskOutcome outcome, @Nullable FetchFailure fetchFailure) {
        tasks.attemptReported(attempt, outcome, fetchFailure);
    }

    @Override
    public boolean wantsOffers() {
        return tasks.wantsOffers();
    }

    @Override
    public void offerAll() {
        tasks.offerAll();
    }

    @Override
    public long checkSpeculation() {
        return tasks.checkSpeculation();
    }

    @Override
    public int pendingTasks() {
        return tasks.pendingTasks();
    }

    @Override
    public int freeSlots() {
        return tasks.freeSlots();
    }

    @Override
    public int pendingCopies() {
        return tasks.pendingCopies();
    }

    @Override
    public int unschedulableSets() {
        return tasks.unschedulableSets();
    }

    @Override
    public Int2LongMap tasksByPreferredHost() {
        return tasks.tasksByPreferredHost();
    }

    @Override
    public MapOutputs outputsOf(Shuffle shuffle) {
        return dag.outputsOf(shuffle);
    }

    @Override
    public void forEachOutputOn(int executor, ObjIntConsumer<Shuffle> action) {
        dag.forEachOutputOn(executor, action);
    }

    @Override
    public void outputMoved(Shuffle shuffle, int map, int from, int to) {
        dag.outputMoved(shuffle, map, from, to);
    }

    @Override
    public void forget(Shuffle shuffle) {
        dag.forget(shuffle);
    }
}
