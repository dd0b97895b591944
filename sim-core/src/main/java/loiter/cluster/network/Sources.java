package loiter.cluster.network;

import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * The disks that hold a shuffle's map output. A fetch draws on them all in proportion, so it loads each link by the
 * share of its bytes that crosses it. It crosses the links of the few hosts and racks with a large
 * share itself. All other sources are behind one {@link LinkPool}, so a fetch costs the same on a cluster of any size.
 */
public final class Sources {
    private static final double LARGE_SHARE = 1.0 / 16;

    /** Spark sizes its requests so that a reducer draws on five hosts at a time. */
    private static final int MAX_STREAMS = 5;

    private record Exit(Link link, int place, double share) {}

    private final Network network;
    private final Int2DoubleLinkedOpenHashMap hostShares = new Int2DoubleLinkedOpenHashMap();
    private final Int2DoubleLinkedOpenHashMap rackShares = new Int2DoubleLinkedOpenHashMap();
    private final List<Exit> largeHosts = new ArrayList<>();
    private final List<Exit> largeRacks = new ArrayList<>();
    private final LinkPool pool;
    private final int streams;

    Sources(Network network, int[] hosts, double[] bytes) {
        this.network = network;
        this.streams = Math.min(hosts.length, MAX_STREAMS);
        this.pool = new LinkPool(network.sharing, hosts.length, streams);
        double total = 0;
        for (double each : bytes) {
            total += each;
        }
        for (int i = 0; i < hosts.length; i++) {
            double share = bytes[i] / total;
            Network.Host host = network.host(hosts[i]);
            hostShares.put(hosts[i], share);
            rackShares.addTo(network.topology.rackOf(hosts[i]), share);
            addExit(new Exit(host.out(), hosts[i], share), largeHosts);
            if (share < LARGE_SHARE) {
                pool.drawOn(host.disk(), share);
            }
        }
        for (int rack : rackShares.keySet().toIntArray()) {
            addExit(new Exit(network.rack(rack).out(), rack, rackShares.get(rack)), largeRacks);
        }
    }

    /** A pool cannot tell where each reader is, so it takes the readers to be spread as the data is. */
    private void addExit(Exit exit, List<Exit> large) {
        if (exit.share >= LARGE_SHARE) {
            large.add(exit);
        } else {
            pool.drawOn(exit.link, exit.share * (1 - exit.share));
        }
    }

    /** The share of the data, from 0 to 1, that is on a host. */
    public double shareOn(int host) {
        return hostShares.get(host);
    }

    /** Starts to bring a slice of this size to a host. */
    public void fetch(Fetch fetch, int to, double bytes) {
        int rack = network.topology.rackOf(to);
        Network.Host target = network.host(to);
        Flow sending = fetch.sending;
        for (int i = 0; i < largeHosts.size(); i++) {
            Exit exit = largeHosts.get(i);
            sending.across(network.host(exit.place).disk(), streams * exit.share);
            sending.across(exit.link, exit.place == to ? 0 : streams * exit.share);
        }
        for (int i = 0; i < largeRacks.size(); i++) {
            Exit exit = largeRacks.get(i);
            sending.across(exit.link, exit.place == rack ? 0 : streams * exit.share);
        }
        double remote = 1 - shareOn(to);
        if (!pool.isEmpty()) {
            // Without the cap, a lone reader would take all of the pool for a moment, and so disturb every link in it.
            sending.capAt(target.in().capacity() / (streams * Math.max(remote, LARGE_SHARE)), network.sharing);
            sending.across(pool, streams);
        }
        sending.start(bytes / streams);
        Network.arrive(fetch.receiving, target, streams * remote, streams * (1 - rackShares.get(rack)));
        if (fetch.receiving.hopCount > 0) {
            fetch.receiving.start(bytes / streams);
        }
    }
}
