package loiter.cluster.control;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import loiter.cluster.World;
import loiter.engine.Agenda;
import loiter.engine.Draws;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import loiter.scenario.Distribution;
import loiter.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * The cluster manager's books. After each change it makes one pass, in which the applications take all that they want and
 * can get, in order of registration. Pinned executors are on its books too, but it places none beside them.
 */
final class Manager {
    private final Agenda agenda;
    private final boolean isPinned;
    private final Distribution startup;
    private final Draws startupDraws;
    private final List<Worker> workers = new ArrayList<>();
    private final Placement placement;
    private final Vacancies vacancies;
    private final Set<Tenant> tenants = new LinkedHashSet<>();
    private final Step pass = Step.of(this::pass);
    private boolean isServing = true;

    Manager(World world) {
        agenda = world.agenda();
        Cluster cluster = world.scenario().cluster();
        isPinned = !cluster.executors().isEmpty();
        startup = cluster.startup();
        startupDraws = world.draws().of("startup");
        placement = cluster.manager() == Cluster.Manager.STANDALONE
                ? new StandalonePlacement(world.scenario().apps().get(0).spark())
                : new ContainerPlacement(workers);
        vacancies = new Vacancies(workers, placement);
    }

    boolean isPinned() {
        return isPinned;
    }

    /** By the number of their host, whether or not they have joined or are alive. */
    List<Worker> workers() {
        return workers;
    }

    /** The applications that it serves, in order of registration. */
    Set<Tenant> tenants() {
        return tenants;
    }

    boolean isServing() {
        return isServing;
    }

    /** While it is not serving, it makes no pass and takes no request. */
    void setServing(boolean serves) {
        isServing = serves;
        passSoon();
    }

    void setOpen(Worker worker, boolean isOpen) {
        vacancies.setOpen(worker, isOpen);
        passSoon();
    }

    void register(Tenant tenant) {
        tenants.add(tenant);
        passSoon();
    }

    /** The application has ended, and its executors end with it. */
    void remove(Tenant tenant) {
        tenants.remove(tenant);
        List.copyOf(tenant.leases.values()).forEach(this::takeBack);
    }

    void setLimit(Tenant tenant, int limit) {
        tenant.limit = limit;
        if (tenant.wantsMore()) {
            passSoon();
        }
    }

    /** All that changes at one instant is seen by one pass. */
    void passSoon() {
        if (!isPinned && isServing && !pass.isScheduled()) {
            agenda.schedule(pass, agenda.now(), Phase.JOIN);
        }
    }

    private void pass() {
        for (Tenant tenant : tenants) {
            if (isServing && tenant.wantsMore()) {
                NavigableSet<Worker> withRoom = vacancies.withRoomFor(tenant.sizing);
                if (!withRoom.isEmpty()) {
                    placement.place(tenant, withRoom, this);
                }
            }
        }
    }

    void launch(Tenant tenant, Worker worker, int cores) {
        int number = tenant.launched++;
        Lease lease = new Lease(tenant, worker, Integer.toString(number), cores, number);
        book(lease);
        tenant.retries = 0;
        long draw = (long) tenant.app.info().index() << Integer.SIZE | number;
        agenda.schedule(lease, Time.after(agenda.now(), startup.draw(startupDraws, draw)), Phase.JOIN);
    }

    /** A pinned executor joins now, if its host still takes any. */
    void pin(Tenant tenant, Worker worker, Cluster.PinnedExecutor pinned, int declared) {
        if (worker.isOpen && !tenant.app.hasEnded()) {
            Lease lease = new Lease(tenant, worker, pinned.id(), pinned.cores(), declared);
            book(lease);
            lease.run();
        }
    }

    private void book(Lease lease) {
        vacancies.take(lease);
        lease.worker.leases.add(lease);
        lease.tenant.add(lease);
    }

    /** The executor's process ends, its driver hears of it, and its room is free. Does nothing a second time. */
    void exit(Lease lease, Scheduler.Loss loss, String reason) {
        if (!lease.hasExited) {
            takeBack(lease);
            if (lease.executor != null) {
                lease.tenant.app.membership().lose(lease.executor, loss, reason);
            }
        }
    }

    private void takeBack(Lease lease) {
        lease.hasExited = true;
        agenda.cancel(lease);
        vacancies.giveBack(lease);
        lease.worker.leases.remove(lease);
        lease.tenant.remove(lease);
        passSoon();
    }

    /** Why the application has no executor that it can use, as far as the manager can tell; else null. */
    @Nullable
    String whyNoExecutor(Tenant tenant) {
        if (!tenant.leases.isEmpty()) {
            boolean hasSlot = tenant.leases.values().stream()
                    .anyMatch(lease -> tenant.app.info().slotsOf(lease.cores) > 0);
            return hasSlot ? null : "no executor has the cores that spark.task.cpus asks for each task";
        } else if (isPinned) {
            return null;
        }
        Sizing sizing = tenant.sizing;
        if (workers.stream().noneMatch(worker -> sizing.fitsIn(worker.machine.cores(), worker.machine.memory()))) {
            return "no host has room for an executor, which needs " + sizing.describe();
        } else if (sizing.maxCores() < sizing.leastCores()) {
            return "spark.cores.max is below spark.executor.cores, so no executor is launched";
        } else if (!isServing) {
            return "it has no executor, and the master that would launch one is dead";
        } else if (tenant.whyCutOff != null) {
            return tenant.whyCutOff;
        } else if (tenant.limit == 0) {
            return "it asks for no executor";
        }
        boolean isCrowdedOut = workers.stream()
                .anyMatch(worker -> worker.isOpen
                        && tenant.accepts(worker)
                        && sizing.fitsIn(worker.machine.cores(), worker.machine.memory()));
        return isCrowdedOut
                ? "other applications hold all the room for its executors"
                : "no host with room for an executor is left";
    }
}
