package loiter.cluster.cost;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import loiter.cluster.Application;
import loiter.cluster.CostModel;
import loiter.cluster.Execution;
import loiter.cluster.Executor;
import loiter.cluster.Topology;
import loiter.cluster.World;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.cluster.network.Flow;
import loiter.cluster.network.Network;
import loiter.cluster.storage.Block;
import loiter.cluster.storage.BlockManager;
import loiter.cluster.storage.Replicator;
import loiter.cluster.storage.ShuffleFiles;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.event.TaskOutcome;
import loiter.scheduler.CachedPartitions;

/** An attempt reads its input through the disks and links on its way, then computes, then writes its output. */
public final class PhysicalModel implements CostModel {
    final Agenda agenda;
    final Topology topology;
    final boolean isRemoteFree;
    final Network network;
    final AttemptTimes times;
    final BlockManager blocks;
    final Replicator replicator;
    final ActionPlanner planner;
    final ReplicaChoice replicas;
    final ShuffleFiles shuffleFiles;
    final ShuffleSources shuffleSources;

    /** The attempts that are reading what a loss elsewhere could take away. */
    final RemoteReaders remoteReaders;

    private final Map<Application, DriverResults> results = new HashMap<>();

    public PhysicalModel(World world) {
        agenda = world.agenda();
        topology = world.topology();
        isRemoteFree = world.scenario().model().freeRemote();
        network = new Network(
                agenda,
                topology,
                world.scenario().cluster().uplink(),
                isRemoteFree,
                (hosts, racks) -> world.listener().networkChanged(world.agenda().nowMillis(), hosts, racks));
        times = new AttemptTimes(world);
        blocks = new BlockManager(world);
        replicator = new Replicator(blocks, network, world.draws().of("peers"));
        planner = new ActionPlanner(blocks.index(), times);
        replicas = new ReplicaChoice(topology, times);
        shuffleFiles = new ShuffleFiles(topology);
        shuffleSources = new ShuffleSources(network, agenda);
        remoteReaders = new RemoteReaders(agenda);
    }

    DriverResults resultsOf(Application app) {
        return results.computeIfAbsent(
                app, first -> new DriverResults(app.spec().spark(), network));
    }

    @Override
    public void start(Execution execution) {
        TaskRunner runner = execution.costState instanceof TaskRunner kept ? kept : new TaskRunner(this, execution);
        execution.costState = runner;
        runner.start();
    }

    @Override
    public void stop(Execution execution, TaskOutcome outcome) {
        runnerOf(execution).stop();
    }

    @Override
    public boolean reportsSuccessLater(Execution execution) {
        long bytes = runnerOf(execution).resultToFetch();
        if (bytes > 0) {
            resultsOf(execution.on().app()).fetch(execution.launched(), execution.on(), bytes);
        }
        return bytes > 0;
    }

    private static TaskRunner runnerOf(Execution execution) {
        return (TaskRunner) requireNonNull(execution.costState);
    }

    @Override
    public void executorGone(Executor executor) {
        resultsOf(executor.app()).executorGone(executor);
        if (!executor.app().hasEnded()) {
            replicator.executorGone(executor, blocks.executorGone(executor));
            noteLoss();
        }
    }

    @Override
    public void hostGone(int host) {
        blocks.hostGone(host);
        noteLoss();
    }

    private void noteLoss() {
        shuffleFiles.noteLoss();
        remoteReaders.checkSoon();
    }

    @Override
    public CachedPartitions cached(LiveRdd rdd) {
        return blocks.index().snapshot(rdd);
    }

    @Override
    public boolean holdsCachedBlocks(Executor executor) {
        return blocks.wouldLoseBlocks(executor);
    }

    @Override
    public void forEachCachedOn(Executor executor, ObjIntConsumer<LiveRdd> action) {
        blocks.index().forEachOn(executor, action);
    }

    @Override
    public void copyCached(LiveRdd rdd, int partition, Executor from, Executor to, Runnable whenDone) {
        Block block = blocks.find(rdd, partition, from);
        if (block == null) {
            agenda.at(agenda.now(), Phase.TRANSFER, whenDone);
        } else {
            replicator.copyTo(to, block, whenDone);
        }
    }

    @Override
    public void copyFile(long bytes, Executor from, Executor to, Runnable whenDone) {
        Flow flow = new Flow() {
            @Override
            protected void finished() {
                whenDone.run();
            }
        };
        network.transfer(flow, from.host(), true, to.host(), (double) bytes);
    }

    @Override
    public void unpersist(LiveRdd rdd) {
        rdd.unpersist();
        blocks.unpersist(rdd);
    }

    @Override
    public void forget(LiveShuffle shuffle) {
        shuffleFiles.forget(shuffle);
        shuffleSources.forget(shuffle);
    }
}
