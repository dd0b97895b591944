package loiter.cluster.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import loiter.cluster.Application;
import loiter.cluster.Execution;
import loiter.cluster.lineage.LiveShuffle;
import loiter.cluster.lineage.Replicas;
import loiter.cluster.network.Fetch;
import loiter.cluster.network.Flow;
import loiter.cluster.network.Sources;
import loiter.cluster.storage.Block;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.event.Footprint;
import loiter.event.TaskOutcome;
import loiter.scenario.Dataset;
import loiter.scheduler.FetchFailure;
import org.jspecify.annotations.Nullable;

/** Takes the attempts of one slot through their actions, one at a time. It is itself the flow of a read or a write. */
final class TaskRunner extends Flow {
    private final PhysicalModel model;
    private final Execution execution;
    private final int host;

    /** The one under way. */
    private @Nullable Action action;

    private int sourceHost;
    private long resultToFetch;
    int placeAmongReaders = RemoteReaders.ABSENT;

    // What a plain read of a file does not need is made on first use.
    private @Nullable Step timer;
    private @Nullable Fetch fetch;
    private double remoteShare;
    private @Nullable Block sourceBlock;
    private @Nullable Flow replication;
    private @Nullable List<Block> pinned;

    TaskRunner(PhysicalModel model, Execution execution) {
        this.model = model;
        this.execution = execution;
        this.host = execution.on().host();
    }

    void start() {
        resultToFetch = 0;
        action = model.planner.planAttempt(execution);
        proceed();
    }

    long resultToFetch() {
        return resultToFetch;
    }

    private void proceed() {
        for (Action current = action; current != null; current = action) {
            if (begin(current)) {
                return;
            }
            complete(current);
        }
        execution.endAt(model.agenda.now(), TaskOutcome.SUCCESS);
    }

    @Override
    protected void finished() {
        complete(requireNonNull(action));
        proceed();
    }

    /** Returns whether the attempt now has to wait. */
    private boolean begin(Action current) {
        return switch (current.kind) {
            case SPEND_TIME -> spendTime(current);
            case READ_REPLICA -> readReplica(current);
            case DOWNLOAD -> download(current);
            case READ_CACHE -> readCache(current);
            case FETCH -> fetch(current);
            case STORE -> store(current);
            case REPLICATE -> replicate(current);
            case SPILL, WRITE_SHUFFLE -> move(host, true, current.amount);
            case RETURN_RESULT -> returnResult(current);
        };
    }

    private void complete(Action done) {
        model.remoteReaders.remove(this);
        count(done, done.amount);
        if (done.kind == Action.Kind.READ_CACHE) {
            execution.addCacheHit();
            spill(done, model.blocks.noteRead(requireNonNull(sourceBlock), execution.on()));
        }
        action = model.planner.recycle(done);
    }

    private void count(Action moved, long bytes) {
        switch (moved.kind) {
            case READ_REPLICA, READ_CACHE -> execution.addInput(bytes, sourceHost == host ? 0 : bytes);
            case DOWNLOAD -> execution.addInput(bytes, bytes);
            case FETCH -> execution.addShuffleRead(bytes, Math.round((double) bytes * remoteShare));
            case WRITE_SHUFFLE -> execution.addShuffleWrite(bytes);
            default -> {}
        }
    }

    private boolean spendTime(Action current) {
        long end = Time.after(model.agenda.now(), (double) current.amount);
        if (current.next == null) {
            action = model.planner.recycle(current);
            execution.endAt(end, TaskOutcome.SUCCESS);
            return true;
        }
        if (current.amount > 0) {
            timer = timer == null ? new Timer() : timer;
            model.agenda.schedule(timer, end, Phase.TRANSFER);
        }
        return current.amount > 0;
    }

    private boolean readReplica(Action read) {
        Replicas replicas = requireNonNull(read.rdd.source());
        int block = read.rdd.original(read.partition);
        sourceHost = model.replicas.hostFor(execution, replicas, block);
        if (sourceHost == ReplicaChoice.LOST) {
            String dataset = replicas.dataset().name();
            return abort(
                    "block " + block + " of dataset " + dataset + " has lost its last replica", TaskOutcome.FAILED);
        }
        return move(sourceHost, true, read.amount);
    }

    private boolean download(Action read) {
        Dataset.Remote store =
                (Dataset.Remote) requireNonNull(read.rdd.source()).dataset().placement();
        model.network.download(this, host, (double) read.amount, store.rate());
        return true;
    }

    private boolean readCache(Action read) {
        Block block = model.blocks.nearest(read.rdd, read.partition, execution.on(), model.times.choice(execution));
        if (block == null) {
            action = model.planner.planInsteadOf(read, execution);
            proceed();
            return true;
        }
        sourceBlock = block;
        sourceHost = block.holder().host();
        boolean isOwn = block.holder() == execution.on();
        if (isOwn) {
            pin(block);
        }
        return (!block.isInMemory() || !(isOwn || model.isRemoteFree))
                && move(sourceHost, !block.isInMemory(), read.amount);
    }

    private boolean move(int from, boolean fromDisk, long bytes) {
        if (bytes == 0) {
            return false;
        }
        model.network.transfer(this, model.isRemoteFree ? host : from, fromDisk, host, (double) bytes);
        if (from != host || !fromDisk) {
            model.remoteReaders.add(this);
        }
        return true;
    }

    private boolean fetch(Action read) {
        LiveShuffle shuffle = read.rdd.shuffles().get(read.shuffle);
        if (failsToFetch(shuffle)) {
            return true;
        }
        if (read.amount == 0) {
            return false;
        }
        fetch = fetch == null ? new Fetch(this::finished) : fetch;
        Sources sources = model.shuffleSources.of(shuffle, execution.on().app());
        remoteShare = 1 - sources.shareOn(host);
        sources.fetch(fetch, host, (double) read.amount);
        model.remoteReaders.add(this);
        return true;
    }

    /** A reducer fails at once on output that the driver knows to be missing. Otherwise it first tries again. */
    private boolean failsToFetch(LiveShuffle shuffle) {
        Application app = execution.on().app();
        FetchFailure failure = model.shuffleFiles.failureToRead(shuffle, app);
        if (failure != null) {
            SparkConf spark = app.spec().spark();
            double retries = failure.blamesExecutor() ? spark.get(SparkKeys.SHUFFLE_IO_MAX_RETRIES) : 0;
            double wait = retries * (double) Time.ofMillis(spark.get(SparkKeys.SHUFFLE_IO_RETRY_WAIT));
            execution.failFetchAt(Time.after(model.agenda.now(), wait), failure);
        }
        return failure != null;
    }

    private boolean store(Action store) {
        long written = model.blocks.store(store.rdd, store.partition, execution.on());
        Block block = model.blocks.find(store.rdd, store.partition, execution.on());
        if (block != null) {
            pin(block);
            for (int copy = 1; copy < requireNonNull(store.rdd.spec().cache()).copies(); copy++) {
                model.planner.follow(store, Action.Kind.REPLICATE, 0);
            }
        }
        spill(store, written);
        return false;
    }

    private void spill(Action cause, long bytes) {
        if (bytes > 0) {
            model.planner.follow(cause, Action.Kind.SPILL, bytes);
        }
    }

    private void pin(Block block) {
        pinned = pinned == null ? new ArrayList<>(1) : pinned;
        pinned.add(block);
        block.pin();
    }

    private boolean replicate(Action copy) {
        Block block = model.blocks.find(copy.rdd, copy.partition, execution.on());
        replication = block == null ? null : model.replicator.copy(block, this::finished);
        return replication != null;
    }

    private boolean returnResult(Action result) {
        DriverResults results = model.resultsOf(execution.on().app());
        if (!results.admit(execution.stage(), result.amount)) {
            String stage = execution.stage().stage().name();
            return abort("the results of " + stage + " exceed " + SparkKeys.DRIVER_MAX_RESULT_SIZE, TaskOutcome.KILLED);
        }
        resultToFetch = results.mustFetch(result.amount) ? result.amount : 0;
        return false;
    }

    private boolean abort(String reason, TaskOutcome outcome) {
        execution.abortStage(reason, outcome);
        return true;
    }

    /** After a loss: fails a fetch that can no longer complete, or goes to another copy for the rest of a read. */
    void checkSource() {
        Action read = requireNonNull(action);
        if (read.kind == Action.Kind.FETCH) {
            if (failsToFetch(read.rdd.shuffles().get(read.shuffle))) {
                interrupt();
            }
        } else if (read.kind == Action.Kind.READ_REPLICA && model.topology.isDead(sourceHost)) {
            read.amount -= interrupt();
            proceed();
        } else if (read.kind == Action.Kind.READ_CACHE && isLost(requireNonNull(sourceBlock))) {
            interrupt();
            proceed();
        }
    }

    private boolean isLost(Block block) {
        return model.topology.isDead(sourceHost) || (block.holder().isGone() && !block.exists());
    }

    /** Stops whatever is under way. Counts and returns the bytes that a read or a write had moved. */
    private long interrupt() {
        Action current = requireNonNull(action);
        long moved = isMoving() ? Math.max(0, current.amount - Math.round(remaining())) : 0;
        count(current, moved);
        cancel();
        model.remoteReaders.remove(this);
        if (timer != null) {
            model.agenda.cancel(timer);
        }
        if (fetch != null) {
            fetch.cancel();
        }
        if (replication != null) {
            replication.cancel();
        }
        return moved;
    }

    void stop() {
        if (action != null) {
            interrupt();
        }
        while (action != null) {
            action = model.planner.recycle(action);
        }
        if (pinned != null) {
            pinned.forEach(Block::unpin);
            pinned.clear();
        }
    }

    @Override
    public long touch(int depth) {
        if (depth == 0) {
            return super.touch(depth) + host + Footprint.read(pinned);
        }
        if (depth == 2) {
            return model.network.touchDisk(host);
        }
        long sum = execution.time() + execution.launchMillis() + execution.remoteBytes();
        if (action != null) {
            sum += action.amount + (action.next == null ? 0 : action.next.amount);
        }
        return sum + (pinned == null || pinned.isEmpty() ? 0 : pinned.get(0).bytes());
    }

    /** Ends an action that only takes time. */
    private final class Timer extends Step {
        @Override
        protected void run() {
            finished();
        }

        @Override
        public long touch(int depth) {
            return TaskRunner.this.touch(depth);
        }
    }
}
