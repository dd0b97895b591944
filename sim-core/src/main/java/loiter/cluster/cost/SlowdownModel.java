package loiter.cluster.cost;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import loiter.cluster.CostModel;
import loiter.cluster.Execution;
import loiter.cluster.Executor;
import loiter.cluster.World;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.cluster.lineage.Replicas;
import loiter.cluster.storage.CacheIndex;
import loiter.cluster.storage.ShuffleFiles;
import loiter.conf.Locality;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.event.TaskOutcome;
import loiter.scheduler.CachedPartitions;
import loiter.scheduler.FetchFailure;
import org.jspecify.annotations.Nullable;

/**
 * An attempt takes the compute time of all that it has to compute, times a factor for its locality level. Memory is
 * unbounded, blocks are never lost, and shuffles are read at the instant of launch.
 */
public final class SlowdownModel implements CostModel {
    private final Agenda agenda;
    private final boolean isRemoteFree;
    private final double[] factors = new double[Locality.values().length];
    private final AttemptTimes times;
    private final CacheIndex cache = new CacheIndex();
    private final ShuffleFiles shuffleFiles;
    private final RemoteReads remoteReads;

    // The walk in progress.
    private long walk;
    private long coldTime;
    private @Nullable FetchFailure fetchFailure;

    /** The partitions of persisted RDDs that an attempt computes, to be stored if it succeeds. */
    private static final class Computed {
        final List<LiveRdd> rdds = new ArrayList<>();
        final IntArrayList partitions = new IntArrayList();
    }

    public SlowdownModel(World world, Map<Locality, Double> slowdown) {
        agenda = world.agenda();
        isRemoteFree = world.scenario().model().freeRemote();
        remoteReads = new RemoteReads(world.scenario());
        times = new AttemptTimes(world);
        shuffleFiles = new ShuffleFiles(world.topology());
        for (Locality level : Locality.values()) {
            factors[level.ordinal()] = slowdown.getOrDefault(level.sparkLabel(), 1.0);
        }
    }

    @Override
    public void start(Execution execution) {
        walk++;
        coldTime = 0;
        fetchFailure = null;
        double work = work(execution, execution.rdd(), execution.partition());
        if (fetchFailure != null) {
            execution.failFetchAt(agenda.now(), fetchFailure);
            return;
        }
        if (execution.output() != null) {
            execution.addShuffleWrite(execution.rdd().outputBytes(execution.partition()));
        }
        double factor = factorOf(execution) * execution.slowness();
        double duration = work * factor * times.jitter(execution) + (double) coldTime + times.overhead(execution);
        execution.endAt(Time.after(agenda.now(), remoteReads.adjust(execution, duration)), TaskOutcome.SUCCESS);
    }

    /** If remote reads are free, no attempt has a higher factor than it would have next to its data. */
    private double factorOf(Execution execution) {
        double factor = factors[execution.locality().ordinal()];
        if (!isRemoteFree) {
            return factor;
        }
        Locality best = execution.cacheHits() > 0 ? Locality.PROCESS_LOCAL : Locality.NODE_LOCAL;
        return Math.min(factor, factors[best.ordinal()]);
    }

    private double work(Execution execution, LiveRdd rdd, int partition) {
        if (!rdd.visit(walk, partition)) {
            return 0;
        }
        boolean isRemote = execution.locality().isRemote();
        if (rdd.isPersisted()) {
            if (cache.holders(rdd, partition).length > 0) {
                long bytes = rdd.outputBytes(partition);
                execution.addCacheHit();
                execution.addInput(bytes, isRemote ? bytes : 0);
                return 0;
            }
            noteComputed(execution, rdd, partition);
        }
        double work = rdd.computeTime(partition);
        coldTime += times.cold(execution, rdd, partition);
        Replicas source = rdd.source();
        if (source != null) {
            long bytes = source.bytes(rdd.original(partition));
            execution.addInput(bytes, isRemote ? bytes : 0);
        }
        for (int parent = rdd.firstParent(partition), last = rdd.lastParent(partition); parent <= last; parent++) {
            work += work(execution, rdd.narrowParents().get(parent), rdd.parentPartition(parent, partition));
        }
        for (int i = 0; i < rdd.shuffles().size() && fetchFailure == null; i++) {
            LiveShuffle shuffle = rdd.shuffles().get(i);
            fetchFailure = shuffleFiles.failureToRead(shuffle, execution.on().app());
            execution.addShuffleRead(shuffle.reducerBytes(rdd.original(partition)), 0);
        }
        return work;
    }

    private static void noteComputed(Execution execution, LiveRdd rdd, int partition) {
        Computed computed = execution.costState instanceof Computed kept ? kept : new Computed();
        execution.costState = computed;
        execution.addCacheMiss();
        computed.rdds.add(rdd);
        computed.partitions.add(partition);
    }

    @Override
    public void stop(Execution execution, TaskOutcome outcome) {
        if (execution.costState instanceof Computed computed) {
            for (int i = 0; i < computed.rdds.size() && outcome == TaskOutcome.SUCCESS; i++) {
                cache.add(computed.rdds.get(i), computed.partitions.getInt(i), execution.on());
            }
            computed.rdds.clear();
            computed.partitions.clear();
        }
    }

    @Override
    public void executorGone(Executor executor) {
        shuffleFiles.noteLoss();
        if (!executor.app().hasEnded()) {
            cache.removeAll(executor);
        }
    }

    @Override
    public void hostGone(int host) {
        shuffleFiles.noteLoss();
    }

    @Override
    public CachedPartitions cached(LiveRdd rdd) {
        return cache.snapshot(rdd);
    }

    @Override
    public boolean holdsCachedBlocks(Executor executor) {
        return cache.holdsAny(executor);
    }

    @Override
    public void forEachCachedOn(Executor executor, ObjIntConsumer<LiveRdd> action) {
        cache.forEachOn(executor, action);
    }

    @Override
    public void copyCached(LiveRdd rdd, int partition, Executor from, Executor to, Runnable whenDone) {
        if (rdd.isPersisted() && !to.isGone()) {
            cache.add(rdd, partition, to);
        }
        agenda.at(agenda.now(), Phase.TRANSFER, whenDone);
    }

    @Override
    public void copyFile(long bytes, Executor from, Executor to, Runnable whenDone) {
        agenda.at(agenda.now(), Phase.TRANSFER, whenDone);
    }

    @Override
    public void unpersist(LiveRdd rdd) {
        rdd.unpersist();
        cache.removeAll(rdd, (executor, partition) -> {});
    }

    @Override
    public void forget(LiveShuffle shuffle) {
        shuffleFiles.forget(shuffle);
    }
}
