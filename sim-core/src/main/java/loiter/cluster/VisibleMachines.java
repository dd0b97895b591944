package loiter.cluster;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import loiter.policy.Machines;
import loiter.scenario.Cluster;

/** The topology as a driver learns of it: racks come only from YARN. */
final class VisibleMachines implements Machines {
    private final Topology topology;
    private final Cluster cluster;
    private final IntArrayList racks = new IntArrayList();

    VisibleMachines(Topology topology, Cluster cluster) {
        this.topology = topology;
        this.cluster = cluster;
    }

    @Override
    public int hostCount() {
        return topology.hostCount();
    }

    @Override
    public int rackOf(int host) {
        while (host >= racks.size()) {
            int next = racks.size();
            boolean isKnown = cluster.manager() == Cluster.Manager.YARN
                    && topology.host(next).rack() != null;
            racks.add(isKnown ? topology.rackOf(next) : NO_RACK);
        }
        return racks.getInt(host);
    }

    @Override
    public double diskRate(int host) {
        return topology.host(host).disk();
    }

    @Override
    public double nicRate(int host) {
        return topology.host(host).nic();
    }

    @Override
    public double uplinkRate() {
        return cluster.uplink();
    }
}
