package loiter.cluster.control;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import loiter.cluster.CostModel;
import loiter.cluster.Executor;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import org.jspecify.annotations.Nullable;

/** Moves the shuffle output and the cached partitions of an executor that is leaving to those that stay, if any do. */
final class Evacuation {
    /** The parcels that are on their way at once, as many as Spark has threads for them. */
    private static final int LANES = 8;

    private final Tenant tenant;
    private final Executor from;
    private final CostModel costModel;
    private final Runnable whenEmpty;
    private final Set<Parcel> known = new HashSet<>();
    private final ArrayDeque<Parcel> waiting = new ArrayDeque<>();
    private int moving;
    private int nextPeer;
    private boolean isLastRound;

    /** A partition of the RDD: the output of its map task if there is a shuffle, or else its cached copy. */
    private record Parcel(
            LiveRdd rdd, int partition, @Nullable LiveShuffle shuffle) {}

    Evacuation(Tenant tenant, Executor from, Runnable whenEmpty) {
        this.tenant = tenant;
        this.from = from;
        this.whenEmpty = whenEmpty;
        costModel = tenant.app.world().costModel();
        nextPeer = from.info().index();
    }

    /** Sends what the executor has gained since the round before. After the last round it gains nothing more. */
    void sendRound(boolean isLast) {
        if (from.isGone()) {
            return;
        }
        isLastRound = isLast;
        tenant.app.scheduler().forEachOutputOn(from.info().index(), (shuffle, map) -> {
            LiveShuffle live = (LiveShuffle) shuffle;
            add(new Parcel(live.parent(), map, live));
        });
        costModel.forEachCachedOn(from, (rdd, partition) -> add(new Parcel(rdd, partition, null)));
        proceed();
    }

    private void add(Parcel parcel) {
        if (known.add(parcel)) {
            waiting.add(parcel);
        }
    }

    private void proceed() {
        if (from.isGone() || tenant.serving() == 0) {
            waiting.clear();
        }
        while (moving < LANES && !waiting.isEmpty()) {
            send(waiting.remove(), nextPeer());
        }
        if (isLastRound && moving == 0 && waiting.isEmpty()) {
            whenEmpty.run();
        }
    }

    private Executor nextPeer() {
        List<Executor> all = tenant.running.members();
        do {
            nextPeer = (nextPeer + 1) % all.size();
        } while (!tenant.isServedBy(all.get(nextPeer)));
        return all.get(nextPeer);
    }

    private void send(Parcel parcel, Executor peer) {
        moving++;
        Runnable arrived = () -> arrive(parcel, peer);
        if (parcel.shuffle() == null) {
            costModel.copyCached(parcel.rdd(), parcel.partition(), from, peer, arrived);
        } else {
            costModel.copyFile(parcel.rdd().outputBytes(parcel.partition()), from, peer, arrived);
        }
    }

    private void arrive(Parcel parcel, Executor peer) {
        moving--;
        LiveShuffle shuffle = parcel.shuffle();
        if (!tenant.isServedBy(peer)) {
            waiting.add(parcel);
        } else if (shuffle != null && !from.isGone() && !peer.isGone()) {
            tenant.app.membership().moveOutput(shuffle, parcel.partition(), from, peer);
        }
        proceed();
    }
}
