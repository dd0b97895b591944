package loiter.cluster;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.scenario.Cluster;
import org.jspecify.annotations.Nullable;

/** The hosts and racks of a run, numbered densely in order of declaration. Hosts may be added, and may die. */
public final class Topology {
    private final List<Cluster.Host> hosts = new ArrayList<>();
    private final Map<String, Integer> hostsByName = new HashMap<>();
    private final Map<@Nullable String, Integer> racksByName = new HashMap<>();
    private final IntArrayList rackOfHost = new IntArrayList();
    private final List<IntArrayList> hostsOfRack = new ArrayList<>();
    private final BitSet dead = new BitSet();
    private int deaths;

    public Topology(List<Cluster.Host> declared) {
        declared.forEach(this::add);
    }

    /** Returns the new host's number. */
    public int add(Cluster.Host host) {
        int rack = racksByName.computeIfAbsent(host.rack(), name -> hostsOfRack.size());
        if (rack == hostsOfRack.size()) {
            hostsOfRack.add(new IntArrayList());
        }
        int number = hosts.size();
        hosts.add(host);
        hostsByName.put(host.name(), number);
        rackOfHost.add(rack);
        hostsOfRack.get(rack).add(number);
        return number;
    }

    public int hostCount() {
        return hosts.size();
    }

    public Cluster.Host host(int host) {
        return hosts.get(host);
    }

    public int hostNamed(String name) {
        return requireNonNull(hostsByName.get(name), name);
    }

    public boolean hasHostNamed(String name) {
        return hostsByName.containsKey(name);
    }

    public int rackNamed(String name) {
        return requireNonNull(racksByName.get(name), name);
    }

    /** The switch that the host hangs on. Hosts that name no rack share one. */
    public int rackOf(int host) {
        return rackOfHost.getInt(host);
    }

    /** In order of declaration. The caller must not change it. */
    public IntList hostsOf(int rack) {
        return hostsOfRack.get(rack);
    }

    public boolean isDead(int host) {
        return dead.get(host);
    }

    /** How many hosts have died. */
    public int deaths() {
        return deaths;
    }

    /** The host must be alive. */
    public void markDead(int host) {
        dead.set(host);
        deaths++;
    }
}
