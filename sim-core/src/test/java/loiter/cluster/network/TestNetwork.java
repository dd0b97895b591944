package loiter.cluster.network;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import loiter.cluster.Topology;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.scenario.Cluster;

/** Equal racks of equal hosts, with the same links described for the reference solver. */
final class TestNetwork {
    final Agenda agenda = new Agenda();
    final Topology topology = new Topology(List.of());
    final Network network;
    final List<Probe> probes = new ArrayList<>();
    final List<Flow> flows = new ArrayList<>();
    final DoubleArrayList traffic = new DoubleArrayList();
    final int hosts;
    private final double[] capacities;

    TestNetwork(int racks, int hostsPerRack, double disk, double nic, double uplink) {
        hosts = racks * hostsPerRack;
        capacities = new double[3 * hosts + 2 * racks];
        Arrays.fill(capacities, uplink);
        for (int host = 0; host < hosts; host++) {
            topology.add(new Cluster.Host("h" + host, "r" + host / hostsPerRack, 8, 0, disk, nic, 1, null, 0));
            capacities[3 * host] = disk;
            capacities[3 * host + 1] = nic;
            capacities[3 * host + 2] = nic;
        }
        network = new Network(agenda, topology, uplink, false, (betweenHosts, betweenRacks) -> {
            traffic.add(betweenHosts);
            traffic.add(betweenRacks);
        });
    }

    final class Probe extends Flow {
        double finish = Double.NaN;

        @Override
        protected void finished() {
            finish = (double) agenda.now() / Time.SECOND;
        }
    }

    Probe at(double seconds, Consumer<Flow> start) {
        Probe probe = new Probe();
        probes.add(probe);
        flows.add(probe);
        agenda.at(Math.round(seconds * Time.SECOND), Phase.TASK_END, () -> start.accept(probe));
        return probe;
    }

    Probe fetch(double seconds, Sources sources, int to, double bytes) {
        Probe probe = new Probe();
        Fetch fetch = new Fetch(probe::finished);
        flows.add(fetch.sending);
        flows.add(fetch.receiving);
        probes.add(probe);
        agenda.at(Math.round(seconds * Time.SECOND), Phase.TASK_END, () -> sources.fetch(fetch, to, bytes));
        return probe;
    }

    Probe read(double seconds, int from, int to, double bytes) {
        return at(seconds, flow -> network.transfer(flow, from, true, to, bytes));
    }

    ExactSharing.Transfer exactRead(double seconds, int from, int to, double bytes) {
        Map<Integer, Double> route = new TreeMap<>();
        route.put(3 * from, 1.0);
        if (from != to) {
            route.put(3 * from + 1, 1.0);
            route.put(3 * to + 2, 1.0);
        }
        if (topology.rackOf(from) != topology.rackOf(to)) {
            route.put(3 * hosts + 2 * topology.rackOf(from), 1.0);
            route.put(3 * hosts + 2 * topology.rackOf(to) + 1, 1.0);
        }
        return new ExactSharing.Transfer(seconds, bytes, route);
    }

    double[] exactFinishTimes(List<ExactSharing.Transfer> transfers) {
        return ExactSharing.finishTimes(transfers, capacities);
    }

    void run() {
        run(() -> {});
    }

    /** Runs the check whenever the links have been shared out. */
    void run(Runnable check) {
        while (agenda.runNext()) {
            if (!network.sharing.isScheduled()) {
                check.run();
            }
        }
    }
}
