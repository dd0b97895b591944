package loiter.cluster;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import loiter.policy.Machines;
import loiter.scenario.Cluster;
import loiter.scenario.Scenario;

/** The topology as a driver learns of it: racks come only from YARN. */
final class VisibleMachines implements Machines {
    private final Topology topology;
    private final Cluster cluster;
    private final boolean hasLinks;
    private final IntArrayList racks = new IntArrayList();

    VisibleMachines(Topology topology, Scenario scenario) {
        this.topology = topology;
        this.cluster = scenario.cluster();
        this.hasLinks = scenario.model().slowdown() == null;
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
        return rate(topology.host(host).disk());
    }

    @Override
    public double nicRate(int host) {
        return rate(topology.host(host).nic());
    }

    @Override
    public double uplinkRate() {
        return rate(cluster.uplink());
    }

    private double rate(double nominal) {
        return hasLinks ? nominal : Double.POSITIVE_INFINITY;
    }
}
