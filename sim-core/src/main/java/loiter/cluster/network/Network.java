package loiter.cluster.network;

import java.util.ArrayList;
import java.util.List;
import loiter.cluster.Topology;
import loiter.engine.Agenda;
import loiter.scenario.Cluster;

/** The cluster's links, and the routes that data takes across them. Each method starts a flow that is not moving. */
public final class Network {
    /** Stands for a NIC or an uplink that limits nothing, and keeps the arithmetic finite. */
    private static final double UNLIMITED = 1e13;

    /** Hears of the bytes a second that enter hosts and racks from outside, whenever they change. */
    @FunctionalInterface
    public interface Traffic {
        void changed(double betweenHosts, double betweenRacks);
    }

    record Rack(Link out, Link in) {}

    /** Between two executors of a host, data takes the loopback device, which is taken to be as fast as the NIC. */
    record Host(Link disk, Link out, Link in, Link loopback, Rack rack) {}

    final Topology topology;
    final Sharing sharing;
    private final boolean isFree;
    private final double uplink;
    private final List<Host> hosts = new ArrayList<>();
    private final List<Rack> racks = new ArrayList<>();
    private final Link driver;

    /** In a network that is free, only disks limit a flow. */
    public Network(Agenda agenda, Topology topology, double uplink, boolean isFree, Traffic traffic) {
        this.topology = topology;
        this.sharing = new Sharing(agenda, traffic);
        this.isFree = isFree;
        this.uplink = uplink;
        this.driver = wire(topology.host(0).nic());
    }

    /** Reads or writes the host's own disk. */
    public void useDisk(Flow flow, int host, double bytes) {
        host(host).disk.admit(flow, 1, bytes, 0);
    }

    /** For a {@link loiter.engine.Prefetcher}. */
    public long touchDisk(int host) {
        return host < hosts.size() ? hosts.get(host).disk.touch(0) : 0;
    }

    /** Moves bytes from a disk, or from an executor's memory, into the memory of an executor. */
    public void transfer(Flow flow, int from, boolean fromDisk, int to, double bytes) {
        Host source = host(from);
        if (from == to) {
            (fromDisk ? source.disk : source.loopback).admit(flow, 1, bytes, 0);
            return;
        }
        Host target = host(to);
        double acrossRacks = topology.rackOf(from) == topology.rackOf(to) ? 0 : 1;
        flow.across(source.disk, fromDisk ? 1 : 0);
        flow.across(source.out, 1);
        flow.across(source.rack.out, acrossRacks);
        arrive(flow, target, 1, acrossRacks);
        flow.start(bytes);
    }

    /** Reads from a store outside the cluster, which serves each read at a rate of its own. */
    public void download(Flow flow, int to, double bytes, double rate) {
        flow.capAt(rate, sharing);
        arrive(flow, host(to), 1, 1);
        flow.start(bytes);
    }

    /** Sends to the driver, which is outside the racks and has a NIC like the first host's. */
    public void sendToDriver(Flow flow, int from, double bytes) {
        Host source = host(from);
        flow.across(source.out, 1);
        flow.across(source.rack.out, 1);
        flow.across(driver, 1);
        flow.intoHost = 1;
        flow.intoRack = 1;
        flow.start(bytes);
    }

    /** Data spread over disks, of which many readers each fetch a slice. The hosts are distinct and hold some bytes. */
    public Sources sources(int[] onHosts, double[] bytes) {
        return new Sources(this, onHosts, bytes);
    }

    static void arrive(Flow flow, Host target, double intoHost, double intoRack) {
        flow.across(target.rack.in, intoRack);
        flow.across(target.in, intoHost);
        flow.intoHost = intoHost;
        flow.intoRack = intoRack;
    }

    /** Links are made on demand, which also serves the hosts that join during a run. */
    Host host(int host) {
        while (hosts.size() <= host) {
            Cluster.Host machine = topology.host(hosts.size());
            Rack rack = rack(topology.rackOf(hosts.size()));
            double nic = machine.nic();
            hosts.add(new Host(new Link(sharing, machine.disk()), wire(nic), wire(nic), wire(nic), rack));
        }
        return hosts.get(host);
    }

    Rack rack(int rack) {
        while (racks.size() <= rack) {
            racks.add(new Rack(wire(uplink), wire(uplink)));
        }
        return racks.get(rack);
    }

    private Link wire(double rate) {
        return new Link(sharing, isFree ? UNLIMITED : rate);
    }
}
