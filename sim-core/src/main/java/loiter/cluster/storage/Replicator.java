package loiter.cluster.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.cluster.Application;
import loiter.cluster.Executor;
import loiter.cluster.network.Flow;
import loiter.cluster.network.Network;
import loiter.conf.SparkKeys;
import loiter.engine.Draws;
import org.jspecify.annotations.Nullable;

/** Copies blocks to other executors, which Spark draws with no regard to hosts or racks. */
public final class Replicator {
    private final BlockManager blocks;
    private final Network network;
    private final Draws draws;
    private final Map<Application, Peers> peers = new HashMap<>();

    /** An application's live executors, when so many had joined. */
    private record Peers(int joined, List<Executor> live) {}

    public Replicator(BlockManager blocks, Network network, Draws draws) {
        this.blocks = blocks;
        this.network = network;
        this.draws = draws;
    }

    /** Starts one more copy of the block. Returns null, and never calls back, if every executor has one. */
    public @Nullable Flow copy(Block block, Runnable whenStored) {
        List<Executor> live = liveExecutors(block.holder().app());
        int copies = blocks.index().holders(block.rdd, block.partition).length;
        int first = draws.of(block.rdd.drawKey() + copies).below(block.partition, live.size());
        for (int i = 0; i < live.size(); i++) {
            Executor peer = live.get((first + i) % live.size());
            if (blocks.find(block.rdd, block.partition, peer) == null) {
                return copyTo(peer, block, whenStored);
            }
        }
        return null;
    }

    public Flow copyTo(Executor peer, Block block, Runnable whenStored) {
        Copy copy = new Copy(block, peer, whenStored);
        network.transfer(copy, block.holder().host(), !block.inMemory, peer.host(), (double) block.bytes());
        return copy;
    }

    /** With proactive replication, a survivor makes up for each of the lost blocks. */
    public void executorGone(Executor executor, List<Block> lost) {
        peers.remove(executor.app());
        if (!executor.app().spec().spark().get(SparkKeys.STORAGE_REPLICATION_PROACTIVE)) {
            return;
        }
        for (Block block : lost) {
            Block survivor = blocks.nearest(block.rdd, block.partition, executor, 0);
            if (survivor != null && !survivor.holder().isGone()) {
                copy(survivor, () -> {});
            }
        }
    }

    private List<Executor> liveExecutors(Application app) {
        List<Executor> all = app.executors();
        Peers known = peers.get(app);
        if (known == null || known.joined() != all.size()) {
            known = new Peers(
                    all.size(),
                    all.stream().filter(executor -> !executor.isGone()).toList());
            peers.put(app, known);
        }
        return known.live();
    }

    /** First the block's way to the peer, and then whatever the peer writes to its disk to store it. */
    private final class Copy extends Flow {
        private final Block block;
        private final Executor peer;
        private final Runnable whenStored;
        private boolean hasArrived;

        Copy(Block block, Executor peer, Runnable whenStored) {
            this.block = block;
            this.peer = peer;
            this.whenStored = whenStored;
        }

        @Override
        protected void finished() {
            boolean stores = !hasArrived && !peer.isGone() && !block.holder().isGone();
            long written = stores ? blocks.store(block.rdd, block.partition, peer) : 0;
            hasArrived = true;
            if (written > 0) {
                network.useDisk(this, peer.host(), (double) written);
            } else {
                whenStored.run();
            }
        }
    }
}
