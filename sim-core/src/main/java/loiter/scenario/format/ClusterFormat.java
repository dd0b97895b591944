package loiter.scenario.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.scenario.Cluster;
import loiter.scenario.Cluster.Host;
import loiter.scenario.Cluster.Manager;
import loiter.scenario.Cluster.PinnedExecutor;
import loiter.scenario.Distribution;
import loiter.scenario.Limits;
import loiter.scenario.Quantity;
import loiter.scenario.schema.Distributions;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Reading;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Type;
import loiter.scenario.schema.Types;
import org.jspecify.annotations.Nullable;

/** The {@code cluster} section. */
final class ClusterFormat {
    static final Shape SHAPE = new Shape("a cluster");
    static final Type<String> HOST_NAME = Types.reference("host");
    static final Type<String> RACK_NAME = Types.reference("rack");

    private static final Type<Integer> HOST_COUNT = Types.whole(1, Limits.HOSTS);
    private static final Shape HOST = new Shape("a host");

    private static final Field<String> NAME =
            HOST.field("name", Types.TEXT, "Its name; with count, the start of their names.");
    private static final Field<String> RACK = HOST.field("rack", Types.TEXT, "Its rack, if the scheduler sees one.");
    private static final Field<Integer> COUNT =
            HOST.field("count", Types.whole(0, Limits.HOSTS), "Stands for this many like hosts, numbered from 0.");
    private static final Field<Long> AT = HOST.field("at", Types.DURATION, 0L, "When it joins, empty.");

    private static final Field<Integer> RACKS =
            SHAPE.field("racks", HOST_COUNT, "The number of racks, named r0, r1 and so on.");
    private static final Field<Integer> HOSTS_PER_RACK =
            SHAPE.field("hostsPerRack", HOST_COUNT, "The hosts in each rack, named r0h0, r0h1 and so on.");
    private static final Field<Manager> MANAGER = SHAPE.field(
            "manager",
            Types.words(Manager.values()),
            Manager.YARN,
            "Who places executors. Only under yarn does the scheduler see racks.");
    private static final Field<Integer> CORES = HOST.add(
            SHAPE.field("cores", Types.whole(0, Limits.CORES), "The cores of a host; with 0, it only stores data."));
    private static final Field<Long> MEMORY =
            HOST.add(SHAPE.field("memory", Types.SIZE, Cluster.DEFAULT_MEMORY, "The memory of a host."));
    private static final Field<Double> DISK =
            HOST.add(SHAPE.field("disk", Types.RATE, Cluster.DEFAULT_DISK, "The rate of a host's disks, together."));
    private static final Field<Double> NIC = HOST.add(SHAPE.field(
            "nic", Types.LINK_RATE, Cluster.DEFAULT_NIC, "The rate of a host's network link, in each direction."));
    private static final Field<Double> SLOWNESS = HOST.add(SHAPE.field(
            "slowness",
            Types.amount(Quantity.NUMBER, 1e-6, 1e6),
            1.0,
            "A factor on the compute time of a host's tasks."));
    private static final Field<Double> PRICE =
            HOST.add(SHAPE.field("price", Types.FACTOR, "The price of a host for an hour."));
    private static final Field<Double> UPLINK = SHAPE.field(
            "uplink",
            Types.LINK_RATE,
            Cluster.DEFAULT_UPLINK,
            "The rate of a rack's link to the core, in each direction.");
    private static final Field<Distribution> STARTUP = SHAPE.field(
            "startup", Distributions.DURATION, Distribution.ZERO, "From asking for an executor to its first offer.");
    private static final Field<List<Section>> HOSTS = SHAPE.field(
            "hosts", new ListOf<>(HOST), List.of(), "Hosts by name. The cluster's keys are their defaults.");
    static final Field<List<Section>> EXECUTORS = SHAPE.field(
            "executors",
            new ListOf<>(ExecutorFormat.SHAPE),
            List.of(),
            "Pinned executors, instead of those that the manager would place.");

    private static final int UNKNOWN_CORES = -1;

    private ClusterFormat() {}

    /** Pinned executors that name no application are those of the first. */
    static Cluster read(Section cluster, String firstApp) {
        Reading reading = cluster.value().reading();
        int problems = reading.problemCount();
        Map<String, Host> hosts = readHosts(cluster);
        if (hosts.isEmpty() && problems == reading.problemCount()) {
            cluster.lacks("hosts: give 'racks', 'hostsPerRack' and 'cores', or a list 'hosts'");
        }
        if (hosts.isEmpty() || problems != reading.problemCount()) {
            reading.giveUpOn("host");
            reading.giveUpOn("rack");
        }
        for (Host host : hosts.values()) {
            reading.declare("host", host.name());
            if (host.rack() != null) {
                reading.declare("rack", host.rack());
            }
        }
        List<PinnedExecutor> executors = ExecutorFormat.read(cluster.get(EXECUTORS), hosts, firstApp);
        return new Cluster(
                cluster.get(MANAGER),
                withKnownCores(cluster, hosts.values(), executors),
                executors,
                cluster.get(UPLINK),
                cluster.get(STARTUP));
    }

    private static Map<String, Host> readHosts(Section cluster) {
        Host usual = new Host(
                "",
                null,
                cluster.get(CORES, UNKNOWN_CORES),
                cluster.get(MEMORY),
                cluster.get(DISK),
                cluster.get(NIC),
                cluster.get(SLOWNESS),
                cluster.find(PRICE),
                0);
        Map<String, Host> hosts = readRacks(cluster, usual);
        boolean allAreListed = hosts.isEmpty();
        Set<String> listed = new HashSet<>();
        List<Section> items = cluster.get(HOSTS);
        for (Section item : items) {
            String name = item.require(NAME, "");
            Integer count = item.find(COUNT);
            if (hosts.size() + (count == null ? 1 : count) > Limits.HOSTS) {
                item.value().problem("makes " + Limits.exceeded("hosts", Limits.HOSTS));
                break;
            }
            Host host = readHost(item, usual);
            for (int i = 0; i < (count == null ? 1 : count) && !name.isEmpty(); i++) {
                String own = count == null ? name : name + i;
                if (!listed.add(own)) {
                    item.at(NAME).problem("there are two hosts named '" + own + "'");
                    break;
                }
                Host inRack = hosts.get(own);
                hosts.put(own, named(host, own, host.rack() == null && inRack != null ? inRack.rack() : host.rack()));
            }
        }
        for (Field<?> field : List.of(CORES, MEMORY, DISK, NIC, SLOWNESS, PRICE)) {
            if (allAreListed && !items.isEmpty() && items.stream().allMatch(item -> item.has(field))) {
                cluster.idle("every host has its own; cluster.hosts.*." + field.name() + " sets them all", field);
            }
        }
        return hosts;
    }

    private static Map<String, Host> readRacks(Section cluster, Host usual) {
        Map<String, Host> hosts = new LinkedHashMap<>();
        if (cluster.has(HOSTS) && cluster.has(RACKS) != cluster.has(HOSTS_PER_RACK)) {
            cluster.at(cluster.has(RACKS) ? RACKS : HOSTS_PER_RACK)
                    .problem("has no effect on the list 'hosts'; with both 'racks' and 'hostsPerRack' it adds to them");
        } else if (cluster.has(RACKS) || cluster.has(HOSTS_PER_RACK)) {
            int racks = cluster.require(RACKS, 0);
            int perRack = cluster.require(HOSTS_PER_RACK, 0);
            if ((long) racks * perRack > Limits.HOSTS) {
                cluster.at(RACKS).problem("makes " + Limits.exceeded("hosts", Limits.HOSTS));
                return hosts;
            }
            for (int r = 0; r < racks; r++) {
                String rack = "r" + r;
                for (int h = 0; h < perRack; h++) {
                    String name = rack + "h" + h;
                    hosts.put(name, named(usual, name, rack));
                }
            }
        }
        return hosts;
    }

    private static Host readHost(Section item, Host usual) {
        return new Host(
                "",
                item.find(RACK),
                item.get(CORES, usual.cores()),
                item.get(MEMORY, usual.memory()),
                item.get(DISK, usual.disk()),
                item.get(NIC, usual.nic()),
                item.get(SLOWNESS, usual.slowness()),
                item.has(PRICE) ? item.find(PRICE) : usual.price(),
                item.get(AT));
    }

    private static Host named(Host like, String name, @Nullable String rack) {
        return copy(like, name, rack, like.cores());
    }

    private static Host copy(Host like, String name, @Nullable String rack, int cores) {
        return new Host(
                name, rack, cores, like.memory(), like.disk(), like.nic(), like.slowness(), like.price(), like.at());
    }

    /** A host that does not say has as many cores as its pinned executors. */
    private static List<Host> withKnownCores(Section cluster, Collection<Host> hosts, List<PinnedExecutor> executors) {
        Map<String, Integer> pinned = new HashMap<>();
        for (PinnedExecutor executor : executors) {
            pinned.put(
                    executor.host(),
                    Math.min(Limits.CORES, pinned.getOrDefault(executor.host(), 0) + executor.cores()));
        }
        List<Host> known = new ArrayList<>();
        for (Host host : hosts) {
            if (host.cores() == UNKNOWN_CORES && executors.isEmpty() && !cluster.has(CORES)) {
                cluster.lacks("'cores', for all hosts or for '" + host.name() + "' itself");
                return List.copyOf(hosts);
            }
            int cores = pinned.getOrDefault(host.name(), 0);
            known.add(host.cores() == UNKNOWN_CORES ? copy(host, host.name(), host.rack(), cores) : host);
        }
        return List.copyOf(known);
    }

    static Draft write(Cluster cluster) {
        List<Host> hosts = cluster.hosts();
        boolean allPriced = hosts.stream().allMatch(host -> host.price() != null);
        Host usual = new Host(
                "",
                null,
                commonest(hosts, Host::cores),
                commonest(hosts, Host::memory),
                commonest(hosts, Host::disk),
                commonest(hosts, Host::nic),
                1,
                allPriced ? commonest(hosts, host -> Objects.requireNonNull(host.price())) : null,
                0);
        Draft draft = new Draft().put(MANAGER, cluster.manager());
        int perRack =
                (int) hosts.stream().filter(host -> "r0".equals(host.rack())).count();
        boolean isGrid = perRack > 0
                && hosts.size() % perRack == 0
                && IntStream.range(0, hosts.size())
                        .allMatch(i -> hosts.get(i)
                                .equals(named(usual, "r" + i / perRack + "h" + i % perRack, "r" + i / perRack)));
        if (isGrid) {
            draft.put(RACKS, hosts.size() / perRack).put(HOSTS_PER_RACK, perRack);
        }
        Map<String, Long> joins = hosts.stream().collect(Collectors.toMap(Host::name, Host::at));
        return draft.put(CORES, usual.cores())
                .put(MEMORY, usual.memory())
                .put(DISK, usual.disk())
                .put(NIC, usual.nic())
                .put(PRICE, usual.price())
                .put(UPLINK, cluster.uplink())
                .put(STARTUP, cluster.startup())
                .putList(
                        HOSTS,
                        isGrid
                                ? List.of()
                                : hosts.stream().map(host -> write(host, usual)).toList())
                .putList(
                        EXECUTORS,
                        cluster.executors().stream()
                                .map(one -> ExecutorFormat.write(one, joins.get(one.host())))
                                .toList());
    }

    private static <T> T commonest(List<Host> hosts, Function<Host, T> property) {
        Map<T, Long> counts =
                hosts.stream().collect(Collectors.groupingBy(property, LinkedHashMap::new, Collectors.counting()));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static Draft write(Host host, Host usual) {
        return new Draft()
                .put(NAME, host.name())
                .put(RACK, host.rack())
                .put(CORES, host.cores(), usual.cores())
                .put(MEMORY, host.memory(), usual.memory())
                .put(DISK, host.disk(), usual.disk())
                .put(NIC, host.nic(), usual.nic())
                .put(SLOWNESS, host.slowness())
                .put(PRICE, host.price(), usual.price())
                .put(AT, host.at());
    }
}
