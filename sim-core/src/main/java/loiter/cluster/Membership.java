package loiter.cluster;

import java.util.ArrayList;
import java.util.List;
import loiter.cluster.lineage.LiveShuffle;
import loiter.engine.Agenda;
import loiter.event.ExecutorInfo;
import loiter.event.Listener;
import loiter.event.TaskOutcome;
import loiter.scenario.Cluster;
import loiter.scheduler.Locations;
import loiter.scheduler.Scheduler;

/** How one application's executors join it and leave it. */
public final class Membership {
    private final Application app;
    private final World world;
    private final Agenda agenda;
    private final Listener listener;
    private final CoreUse cores;
    private final Releases releases;
    final List<Executor> executors = new ArrayList<>();

    Membership(Application app, CoreUse cores) {
        this.app = app;
        this.cores = cores;
        world = app.world();
        agenda = world.agenda();
        listener = world.listener();
        releases = new Releases(app);
    }

    /** An executor registers and gets its first offer. See {@link Scheduler.NewExecutor} for {@code declared}. */
    public Executor join(String id, int host, int coreCount, long memory, int declared) {
        Cluster.Host machine = world.topology().host(host);
        ExecutorInfo joined =
                new ExecutorInfo(app.info(), executors.size(), id, machine.name(), machine.rack(), coreCount, memory);
        Executor executor = new Executor(app, joined, host, machine.slowness());
        executors.add(executor);
        cores.addExecutor(coreCount, 1);
        releases.joined(executor);
        listener.executorAdded(agenda.nowMillis(), joined);
        app.scheduler()
                .executorJoined(new Scheduler.NewExecutor(
                        joined.index(), host, app.info().slotsOf(coreCount), declared));
        return executor;
    }

    /** The executor dies, and the driver hears of it. Does nothing to one that it has removed. */
    public void lose(Executor executor, Scheduler.Loss loss, String reason) {
        if (!executor.isRemoved()) {
            remove(executor, reason);
            app.scheduler().executorLost(executor.info().index(), loss);
        }
    }

    /** The executor dies unnoticed. Its attempts, and any more that it is given, hang until it is lost. */
    public void silence(Executor executor) {
        if (!executor.isGone()) {
            executor.markGone();
            executor.running().forEach(execution -> app.stop(execution, TaskOutcome.EXECUTOR_LOST));
            world.costModel().executorGone(executor);
        }
    }

    /** A copy of a map task's output has arrived at another executor. */
    public void moveOutput(LiveShuffle shuffle, int map, Executor from, Executor to) {
        app.scheduler().outputMoved(shuffle, map, from.info().index(), to.info().index());
        app.tell(watcher -> watcher.outputArrived(shuffle, to));
    }

    private void remove(Executor executor, String reason) {
        silence(executor);
        executor.markRemoved();
        executor.running().forEach(execution -> app.close(execution, TaskOutcome.EXECUTOR_LOST));
        if (!executor.isReleased()) {
            announceRemoval(executor, reason);
        }
    }

    private void release(Executor executor, Scheduler scheduler) {
        if (!executor.isGone()) {
            executor.markReleased();
            announceRemoval(executor, "released");
            scheduler.decommission(executor.info().index());
        }
    }

    private void announceRemoval(Executor executor, String reason) {
        cores.addExecutor(executor.info().cores(), -1);
        listener.executorRemoved(agenda.nowMillis(), executor.info(), reason);
    }

    /** Each partition of a sticky source prefers one live executor, by its number modulo their count. */
    Locations stickyExecutors() {
        int[] live = executors.stream()
                .filter(executor -> !executor.isRemoved())
                .mapToInt(executor -> Locations.placeOfExecutor(executor.info().index()))
                .toArray();
        return live.length == 0 ? Locations.NONE : (partition, places) -> places.add(live[partition % live.length]);
    }

    /** Lets go of the pinned executors whose time is up, once no task waits. The scheduler has just settled. */
    void releaseDue(Scheduler scheduler) {
        if (releases.anyDue() && scheduler.pendingTasks() == 0) {
            releases.takeIdle().forEach(executor -> release(executor, scheduler));
            scheduler.settle();
        }
    }

    void removeAll(String reason) {
        for (Executor executor : executors) {
            if (!executor.isRemoved()) {
                remove(executor, reason);
            }
        }
    }
}
