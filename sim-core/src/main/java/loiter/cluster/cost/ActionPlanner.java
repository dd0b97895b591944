package loiter.cluster.cost;

import loiter.cluster.Execution;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.Replicas;
import loiter.cluster.storage.CacheIndex;
import loiter.engine.Time;
import loiter.scenario.Dataset;
import org.jspecify.annotations.Nullable;

/** Walks an attempt's lineage, depth first, and lists what it has to do. It reads before it computes. */
final class ActionPlanner {
    private final CacheIndex cache;
    private final AttemptTimes times;
    private @Nullable Action spares;

    // The plan in progress.
    private final Action head = new Action();
    private Action last = head;
    private long walk;
    private double computeFactor;
    private double owedTime;

    ActionPlanner(CacheIndex cache, AttemptTimes times) {
        this.cache = cache;
        this.times = times;
    }

    @Nullable
    Action planAttempt(Execution execution) {
        LiveRdd rdd = execution.rdd();
        int partition = execution.partition();
        walkFrom(execution, rdd, partition);
        owedTime += times.overhead(execution);
        payTime(rdd);
        boolean isMap = execution.output() != null;
        long bytes = isMap ? rdd.outputBytes(partition) : times.resultBytes(execution);
        if (bytes > 0) {
            add(isMap ? Action.Kind.WRITE_SHUFFLE : Action.Kind.RETURN_RESULT, rdd, partition, bytes);
        }
        return endWith(null);
    }

    /** What takes the place of a read from the cache, when the partition has gone from there. */
    @Nullable
    Action planInsteadOf(Action read, Execution execution) {
        walkFrom(execution, read.rdd, read.partition);
        payTime(read.rdd);
        return endWith(recycle(read));
    }

    /** Puts a further action on the same partition straight after one. */
    void follow(Action action, Action.Kind kind, long amount) {
        Action further = obtain(kind, action.rdd, action.partition, amount);
        further.next = action.next;
        action.next = further;
    }

    /** Takes back an action that is done, and returns the one after it. */
    @Nullable
    Action recycle(Action action) {
        Action next = action.next;
        action.next = spares;
        spares = action;
        return next;
    }

    private void walkFrom(Execution execution, LiveRdd rdd, int partition) {
        walk++;
        last = head;
        computeFactor = execution.slowness() * times.jitter(execution);
        obtainPartition(execution, rdd, partition);
    }

    private @Nullable Action endWith(@Nullable Action rest) {
        last.next = rest;
        return head.next;
    }

    private void obtainPartition(Execution execution, LiveRdd rdd, int partition) {
        if (!rdd.visit(walk, partition)) {
            return;
        }
        if (rdd.isPersisted() && cache.holders(rdd, partition).length > 0) {
            add(Action.Kind.READ_CACHE, rdd, partition, rdd.outputBytes(partition));
            return;
        }
        readSource(rdd, partition);
        for (int parent = rdd.firstParent(partition), end = rdd.lastParent(partition); parent <= end; parent++) {
            obtainPartition(execution, rdd.narrowParents().get(parent), rdd.parentPartition(parent, partition));
        }
        for (int i = 0; i < rdd.shuffles().size(); i++) {
            add(Action.Kind.FETCH, rdd, partition, rdd.shuffles().get(i).reducerBytes(rdd.original(partition)));
            last.shuffle = i;
        }
        owedTime += rdd.computeTime(partition) * computeFactor + (double) times.cold(execution, rdd, partition);
        if (rdd.isPersisted()) {
            execution.addCacheMiss();
            payTime(rdd);
            add(Action.Kind.STORE, rdd, partition, 0);
        }
    }

    private void readSource(LiveRdd rdd, int partition) {
        Replicas source = rdd.source();
        if (source == null) {
            return;
        }
        long bytes = source.bytes(rdd.original(partition));
        if (source.dataset().placement() instanceof Dataset.Remote store) {
            add(Action.Kind.SPEND_TIME, rdd, partition, store.latency());
            add(Action.Kind.DOWNLOAD, rdd, partition, bytes);
        } else {
            add(Action.Kind.READ_REPLICA, rdd, partition, bytes);
        }
    }

    private void payTime(LiveRdd rdd) {
        add(Action.Kind.SPEND_TIME, rdd, 0, Time.after(0, owedTime));
        owedTime = 0;
    }

    private void add(Action.Kind kind, LiveRdd rdd, int partition, long amount) {
        last.next = obtain(kind, rdd, partition, amount);
        last = last.next;
    }

    private Action obtain(Action.Kind kind, LiveRdd rdd, int partition, long amount) {
        Action action = spares == null ? new Action() : spares;
        spares = action.next;
        action.kind = kind;
        action.rdd = rdd;
        action.partition = partition;
        action.amount = amount;
        return action;
    }
}
