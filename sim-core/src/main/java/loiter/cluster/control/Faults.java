package loiter.cluster.control;

import static java.util.Objects.requireNonNull;

import java.util.List;
import loiter.cluster.Application;
import loiter.cluster.Executor;
import loiter.cluster.Topology;
import loiter.cluster.World;
import loiter.engine.Agenda;
import loiter.engine.Draws;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.scenario.Distribution;
import loiter.scenario.Event;
import org.jspecify.annotations.Nullable;

/** Brings the scenario's events, each at its times. One that finds nothing to act on does nothing. */
final class Faults {
    private final World world;
    private final Agenda agenda;
    private final Fleet fleet;
    private final Losses losses;
    private final @Nullable Master master;

    Faults(World world, Fleet fleet, Losses losses, @Nullable Master master) {
        this.world = world;
        this.fleet = fleet;
        this.losses = losses;
        this.master = master;
        agenda = world.agenda();
    }

    /** The position among the scenario's events orders those of one instant, and keys the draws. */
    void add(Event event, int position, Tenant tenant) {
        new Series(event, position, tenant).scheduleNext();
    }

    /** The occurrences of one event, and the step that begins the next: its notice, if it gives any. */
    private final class Series extends Step {
        private final Event event;
        private final int position;
        private final Tenant tenant;
        private final Draws gaps;
        private final Draws targets;
        private int past;
        private long due;

        Series(Event event, int position, Tenant tenant) {
            this.event = event;
            this.position = position;
            this.tenant = tenant;
            Draws draws = world.draws().of("event").of(position);
            gaps = draws.of("every");
            targets = draws.of("target");
            due = event.at();
        }

        void scheduleNext() {
            Distribution every = event.every();
            due = every == null ? due : Time.after(due, every.draw(gaps, past));
            agenda.schedule(this, Math.max(agenda.now(), due - event.notice()), Phase.EVENT, rank());
        }

        /** Events of one instant go by their place in the list. One rank is left free for the kill after a notice. */
        private long rank() {
            return (long) position << Integer.SIZE | (2L * past);
        }

        @Override
        protected void run() {
            switch (event.action()) {
                case KILL_HOST -> doom(hostTarget());
                case KILL_RACK -> doom(rackTarget());
                case KILL_MASTER -> killMaster();
                default -> {
                    if (tenant.isActive()) {
                        actOn(tenant.app);
                    }
                }
            }
            if (++past < event.count()) {
                scheduleNext();
            }
        }

        private void actOn(Application app) {
            switch (event.action()) {
                case KILL_EXECUTOR -> killExecutor();
                case FAIL_TASK -> failTask();
                case CANCEL_JOB -> app.cancelJob(target());
                case CANCEL_GROUP -> app.scheduler().cancelGroup(target());
                case CANCEL_STAGE -> app.scheduler().cancelStage(Integer.parseInt(target()));
                case CANCEL_ALL -> app.scheduler().cancelAll();
                case UNPERSIST -> app.unpersist(target());
                default -> throw new IllegalArgumentException(event.action() + " concerns no application");
            }
        }

        private String target() {
            return requireNonNull(event.target());
        }

        private @Nullable Executor executorTarget() {
            if (event.target() == null) {
                return tenant.running.draw(targets, past);
            }
            Lease lease = tenant.leases.get(target());
            return lease == null ? null : lease.executor;
        }

        private void killExecutor() {
            Executor executor = executorTarget();
            if (executor != null && !executor.isGone()) {
                losses.executorDies(requireNonNull(tenant.leaseOf(executor)), event.silent());
            }
        }

        private void failTask() {
            Executor executor = executorTarget();
            if (event.target() == null && tenant.app.runningAttempts() > 0) {
                // Drawing again until one is busy gives each busy executor the same chance.
                Draws again = targets.of(past);
                for (long i = 0; executor == null || executor.isIdle(); i++) {
                    executor = tenant.running.draw(again, i);
                }
            }
            if (executor != null && !executor.isIdle() && !executor.isGone()) {
                executor.running().get(0).fail();
            }
        }

        private List<Worker> hostTarget() {
            Worker worker = event.target() == null ? fleet.draw(targets, past) : fleet.named(target());
            return worker == null ? List.of() : List.of(worker);
        }

        /** A drawn rack is that of a drawn host. */
        private List<Worker> rackTarget() {
            Topology topology = world.topology();
            if (event.target() != null) {
                return fleet.openInRack(topology.rackNamed(target()));
            }
            Worker worker = fleet.draw(targets, past);
            return worker == null ? List.of() : fleet.openInRack(topology.rackOf(worker.host));
        }

        private void doom(List<Worker> workers) {
            if (due > agenda.now()) {
                workers.forEach(fleet::giveNotice);
                agenda.schedule(Step.of(() -> kill(workers)), due, Phase.EVENT, rank() + 1);
            } else {
                kill(workers);
            }
        }

        private void kill(List<Worker> workers) {
            for (Worker worker : workers) {
                if (fleet.kill(worker, event.silent())) {
                    replaceLater(() -> fleet.replace(worker));
                }
            }
        }

        private void killMaster() {
            if (master != null && master.kill()) {
                replaceLater(master::replace);
            }
        }

        private void replaceLater(Runnable replacement) {
            Long delay = event.replace();
            if (delay != null) {
                agenda.at(agenda.now() + delay, Phase.JOIN, replacement);
            }
        }
    }
}
