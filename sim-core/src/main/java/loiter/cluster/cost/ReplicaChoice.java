package loiter.cluster.cost;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import loiter.cluster.Execution;
import loiter.cluster.Topology;
import loiter.cluster.lineage.Replicas;

/** Picks the replica that a reader uses, as HDFS does: on its host, or else in its rack, or else any that is alive. */
final class ReplicaChoice {
    static final int LOST = -1;

    private final Topology topology;
    private final AttemptTimes times;
    private final IntArrayList hosts = new IntArrayList();

    ReplicaChoice(Topology topology, AttemptTimes times) {
        this.topology = topology;
        this.times = times;
    }

    /** A block that was given no replica hosts is read as if it were local. */
    int hostFor(Execution reader, Replicas replicas, int block) {
        int here = reader.on().host();
        hosts.clear();
        replicas.hosts().addTo(block, hosts);
        if (hosts.isEmpty() || hosts.contains(here)) {
            return here;
        }
        int chosen = LOST;
        int first = (int) (times.choice(reader) * hosts.size());
        for (int i = 0; i < hosts.size(); i++) {
            int host = hosts.getInt((first + i) % hosts.size());
            if (!topology.isDead(host)) {
                if (topology.rackOf(host) == topology.rackOf(here)) {
                    return host;
                }
                chosen = chosen == LOST ? host : chosen;
            }
        }
        return chosen;
    }
}
