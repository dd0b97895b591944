package loiter.cluster.control;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.List;
import loiter.cluster.Topology;
import loiter.cluster.World;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Draws;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import org.jspecify.annotations.Nullable;

/** The life of the hosts: they join, get notice, die and are replaced, and cost their price all the while. */
final class Fleet {
    private static final double HOUR = 3600.0 * Time.SECOND;

    private final World world;
    private final Agenda agenda;
    private final Topology topology;
    private final Manager manager;
    private final Decommissions decommissions;
    private final Losses losses;
    private final Int2LongOpenHashMap deaths = new Int2LongOpenHashMap();

    /** For each host that has been replaced, its latest replacement. */
    private final Int2IntOpenHashMap successors = new Int2IntOpenHashMap();

    /** For each replacement, the declared host that began its line. */
    private final Int2IntOpenHashMap founders = new Int2IntOpenHashMap();

    private final Int2IntOpenHashMap generations = new Int2IntOpenHashMap();

    /** The open workers with cores. Made when a fault first needs it. */
    private @Nullable Roster<Worker> exposed;

    Fleet(World world, Manager manager, Decommissions decommissions, Losses losses) {
        this.world = world;
        this.manager = manager;
        this.decommissions = decommissions;
        this.losses = losses;
        agenda = world.agenda();
        topology = world.topology();
    }

    void begin() {
        for (int host = 0; host < topology.hostCount(); host++) {
            enlist(host);
        }
    }

    private void enlist(int host) {
        Worker worker = new Worker(host, topology.host(host));
        manager.workers().add(worker);
        if (worker.machine.at() <= agenda.now()) {
            join(worker);
        } else {
            agenda.at(worker.machine.at(), Phase.JOIN, () -> join(worker));
        }
    }

    private void join(Worker worker) {
        if (!topology.isDead(worker.host)) {
            manager.setOpen(worker, true);
            expose(worker);
        }
    }

    private void expose(Worker worker) {
        if (exposed != null && worker.isOpen && worker.machine.cores() > 0) {
            exposed.add(worker);
        }
    }

    /** One of the hosts that can run executors and have had no notice; null if there is none. */
    @Nullable
    Worker draw(Draws draws, long index) {
        if (exposed == null) {
            exposed = new Roster<>();
            manager.workers().forEach(this::expose);
        }
        return exposed.draw(draws, index);
    }

    /** The declared host of that name, or whichever has taken its place. */
    Worker named(String name) {
        int host = topology.hostNamed(name);
        return manager.workers().get(successors.getOrDefault(host, host));
    }

    /** Those of the rack's hosts that have joined and have had no notice. */
    List<Worker> openInRack(int rack) {
        return topology.hostsOf(rack)
                .intStream()
                .mapToObj(manager.workers()::get)
                .filter(worker -> worker.isOpen)
                .toList();
    }

    /** The host takes no more executors, and those applications that heed a notice decommission theirs. */
    void giveNotice(Worker worker) {
        close(worker);
        for (Lease lease : List.copyOf(worker.leases)) {
            if (lease.tenant.spark.get(SparkKeys.DECOMMISSION_ENABLED)) {
                decommissions.startOnNotice(lease);
            }
        }
    }

    private void close(Worker worker) {
        manager.setOpen(worker, false);
        if (exposed != null) {
            exposed.remove(worker);
        }
    }

    /** Returns whether the host was alive. */
    boolean kill(Worker worker, boolean isSilent) {
        if (topology.isDead(worker.host)) {
            return false;
        }
        close(worker);
        deaths.put(worker.host, agenda.now());
        losses.hostDies(worker, isSilent);
        return true;
    }

    /** An empty host like the dead one joins its rack. Those that follow {@code a} are {@code a-2}, {@code a-3}, ... */
    void replace(Worker dead) {
        int founder = founders.getOrDefault(dead.host, dead.host);
        String name;
        do {
            name = topology.host(founder).name() + "-" + (generations.addTo(founder, 1) + 2);
        } while (topology.hasHostNamed(name));
        Cluster.Host old = dead.machine;
        int host = topology.add(new Cluster.Host(
                name,
                old.rack(),
                old.cores(),
                old.memory(),
                old.disk(),
                old.nic(),
                old.slowness(),
                old.price(),
                agenda.now()));
        founders.put(host, founder);
        successors.put(founder, host);
        enlist(host);
    }

    /** Each host costs its price from when it joins until it dies or the run ends, whether it is used or not. */
    void bill() {
        boolean isPriced = false;
        double cost = 0;
        for (Worker worker : manager.workers()) {
            Double price = worker.machine.price();
            // A host that a log only implies, as the holder of some data, is no part of what the application rents.
            if (price != null && (worker.machine.cores() > 0 || world.scenario().recorded() == null)) {
                isPriced = true;
                cost += price
                        * (double) Math.max(0, deaths.getOrDefault(worker.host, agenda.now()) - worker.machine.at());
            }
        }
        if (isPriced) {
            world.listener().billed(agenda.nowMillis(), cost / HOUR);
        }
    }
}
