package loiter.cluster.control;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.cluster.Application;
import loiter.cluster.Control;
import loiter.cluster.Executor;
import loiter.cluster.World;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import loiter.scenario.Event;
import loiter.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** Starts the applications, has their executors placed, and brings the scenario's events. */
public final class ClusterControl implements Control {
    private final World world;
    private final Agenda agenda;
    private final Manager manager;
    private final @Nullable Master master;
    private final Decommissions decommissions;
    private final Losses losses;
    private final Fleet fleet;
    private final List<Tenant> tenants = new ArrayList<>();
    private final Map<String, Tenant> tenantsByName = new HashMap<>();

    public ClusterControl(World world) {
        this.world = world;
        agenda = world.agenda();
        manager = new Manager(world);
        boolean isStandalone = world.scenario().cluster().manager() == Cluster.Manager.STANDALONE;
        master = isStandalone ? new Master(world, manager) : null;
        decommissions = new Decommissions(agenda, manager);
        losses = new Losses(world, manager, master);
        fleet = new Fleet(world, manager, decommissions, losses);
        for (Application app : world.apps()) {
            Tenant tenant = new Tenant(app);
            tenants.add(tenant);
            tenantsByName.put(app.spec().name(), tenant);
        }
    }

    @Override
    public void begin() {
        fleet.begin();
        for (Tenant tenant : tenants) {
            if (tenant.app.spec().at() == 0) {
                start(tenant);
            } else {
                agenda.at(tenant.app.spec().at(), Phase.JOIN, () -> start(tenant));
            }
        }
        List<Cluster.PinnedExecutor> executors = world.scenario().cluster().executors();
        for (int i = 0; i < executors.size(); i++) {
            pin(executors.get(i), i);
        }
        List<Event> events = world.scenario().events();
        Faults faults = new Faults(world, fleet, losses, master);
        for (int i = 0; i < events.size(); i++) {
            faults.add(events.get(i), i, tenantNamed(events.get(i).app()));
        }
    }

    private Tenant tenantNamed(@Nullable String app) {
        return app == null ? tenants.get(0) : requireNonNull(tenantsByName.get(app), app);
    }

    private Tenant tenantOf(Application app) {
        return tenants.get(app.info().index());
    }

    private void pin(Cluster.PinnedExecutor executor, int declared) {
        Tenant tenant = tenantNamed(executor.app());
        Worker worker = fleet.named(executor.host());
        long time = Math.max(
                executor.at(), executor.atStage() == null ? tenant.app.spec().at() : 0);
        tenant.app
                .cues()
                .after(executor.atStage(), time, Phase.JOIN, () -> manager.pin(tenant, worker, executor, declared));
    }

    private void start(Tenant tenant) {
        tenant.app.start();
        if (master == null || manager.isPinned()) {
            register(tenant);
        } else {
            master.whenReached(tenant, () -> register(tenant));
        }
    }

    private void register(Tenant tenant) {
        if (tenant.app.hasEnded()) {
            return;
        }
        if (!manager.isPinned() && tenant.spark.get(SparkKeys.DYNAMIC_ENABLED)) {
            DynamicAllocation.start(tenant, manager, decommissions);
        }
        manager.register(tenant);
        StartGate.startJobsOf(tenant);
    }

    @Override
    public void appEnded(Application app) {
        manager.remove(tenantOf(app));
        if (master != null) {
            master.noteAbsence();
        }
    }

    /** A pinned executor is spared, since nothing would replace it. */
    @Override
    public void killExcluded(Executor executor) {
        Lease lease = tenantOf(executor.app()).leaseOf(executor);
        if (lease != null && !manager.isPinned() && manager.isServing()) {
            // One that was picked for being idle is spared too if the same round finds it work, or that could go on for
            // ever.
            boolean wasIdle = executor.isIdle();
            agenda.at(agenda.now(), Phase.EVENT, () -> {
                if (!wasIdle || executor.isIdle()) {
                    manager.exit(lease, Scheduler.Loss.REMOVED, "failures had excluded it");
                }
            });
        }
    }

    @Override
    public void hostExcluded(Application app, int host, boolean isExcluded) {
        Tenant tenant = tenantOf(app);
        if (!isExcluded) {
            tenant.excludedHosts.remove(host);
            manager.passSoon();
        } else if (!manager.isPinned()) {
            tenant.excludedHosts.add(host);
            agenda.at(agenda.now(), Phase.JOIN, () -> turnAwayStarting(tenant, host));
            // Only a round lifts an exclusion, and an application that waits for one has not stalled.
            long lifted = agenda.now() + Time.ofMillis(tenant.spark.get(SparkKeys.EXCLUDE_TIMEOUT)) + Time.MILLISECOND;
            agenda.at(lifted, Phase.EVENT, () -> {
                if (tenant.isActive()) {
                    app.scheduler().offerAll();
                }
            });
        }
    }

    private void turnAwayStarting(Tenant tenant, int host) {
        for (Lease lease : List.copyOf(manager.workers().get(host).leases)) {
            if (lease.tenant == tenant && lease.executor == null) {
                manager.exit(lease, Scheduler.Loss.REMOVED, "its host is excluded");
            }
        }
    }

    @Override
    public @Nullable String whyNoExecutor(Application app) {
        return manager.whyNoExecutor(tenantOf(app));
    }

    @Override
    public void finish() {
        fleet.bill();
    }
}
