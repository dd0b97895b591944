package loiter.eventlog.resize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loiter.scenario.Cluster;
import loiter.scenario.Dataset;
import loiter.scenario.Limits;
import loiter.scenario.Recorded;

/** Finds hosts for executors: the recorded ones in order, then those known to hold data, then new ones. */
final class Hosts {
    private final Cluster cluster;
    private final Layout layout;
    private final Map<String, Integer> cores = new LinkedHashMap<>();
    private final List<Cluster.Host> added = new ArrayList<>();
    private final Cluster.Host usual;

    Hosts(Cluster cluster, Layout layout) {
        this.cluster = cluster;
        this.layout = layout;
        String first = cluster.executors().get(0).host();
        this.usual = cluster.hosts().stream()
                .filter(host -> host.name().equals(first))
                .findFirst()
                .orElseThrow();
    }

    /** The host of each executor. */
    List<String> place(int count, int executorCores) {
        List<Cluster.Host> known = cluster.hosts().stream()
                .filter(host -> !host.name().startsWith(Recorded.STORE))
                .sorted(Comparator.comparing(host -> layout.cores(host.name()) == 0))
                .toList();
        List<String> places = new ArrayList<>();
        for (int next = 0; places.size() < count; next++) {
            Cluster.Host host = next < known.size() ? known.get(next) : add();
            int room = layout.cores(host.name()) > 0 ? layout.cores(host.name()) : layout.hostCores();
            int here = Math.min(count - places.size(), Math.max(1, room / executorCores));
            places.addAll(Collections.nCopies(here, host.name()));
            cores.put(host.name(), here * executorCores);
        }
        return places;
    }

    private Cluster.Host add() {
        added.add(copy(usual, "added-" + (added.size() + 1), 1));
        return added.get(added.size() - 1);
    }

    /** Memory is not modelled for a log, so it must not limit where a manager puts executors. */
    private Cluster.Host copy(Cluster.Host host, String name, double slowness) {
        int used = cores.getOrDefault(name, 0);
        return new Cluster.Host(
                name, host.rack(), used, Limits.BYTES, host.disk(), host.nic(), slowness, host.price(), host.at());
    }

    /** A host that is no longer used keeps its data, and has no cores. */
    List<Cluster.Host> all() {
        return Stream.concat(cluster.hosts().stream(), added.stream())
                .map(host -> copy(host, host.name(), host.slowness()))
                .toList();
    }

    /** The datasets on the new hosts. It adds what that assumes to a list. */
    List<Dataset> datasets(List<Dataset> datasets, List<String> assumed) {
        List<String> holders = cluster.hosts().stream()
                .map(Cluster.Host::name)
                .filter(name -> !name.startsWith(Recorded.STORE))
                .toList();
        List<String> recorded =
                holders.stream().filter(name -> layout.cores(name) > 0).toList();
        if (datasets.stream().noneMatch(Rebalancing::isInCluster)) {
            return datasets;
        } else if (!cores.keySet().containsAll(recorded)) {
            assumed.add("a smaller cluster drops the last hosts, and their input blocks stay there");
        } else if (cores.size() > recorded.size()) {
            assumed.add("added hosts are first any that held input but no executor; over further ones,"
                    + " an input that was spread evenly is spread again, and a skewed one stays where it was");
        }
        Rebalancing rebalancing = new Rebalancing(
                recorded, holders, added.stream().map(Cluster.Host::name).toList());
        return datasets.stream().map(rebalancing::apply).toList();
    }
}
