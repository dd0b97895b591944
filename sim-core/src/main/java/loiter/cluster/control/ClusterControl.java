package loiter.cluster.control;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import loiter.cluster.Application;
import loiter.cluster.Control;
import loiter.cluster.Execution;
import loiter.cluster.Executor;
import loiter.cluster.Topology;
import loiter.cluster.World;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.scenario.Cluster;
import loiter.scenario.Event;
import loiter.scheduler.Scheduler;

/** Starts the applications and their executors, and brings the scenario's events. */
public final class ClusterControl implements Control {
    private final World world;
    private final Agenda agenda;
    private final Topology topology;

    public ClusterControl(World world) {
        this.world = world;
        agenda = world.agenda();
        topology = world.topology();
    }

    @Override
    public void begin() {
        Application app = world.apps().get(0);
        app.start();
        List<Cluster.PinnedExecutor> executors =
                new ArrayList<>(world.scenario().cluster().executors());
        if (executors.isEmpty()) {
            for (Cluster.Host host : world.scenario().cluster().hosts()) {
                if (host.cores() > 0) {
                    String id = Integer.toString(executors.size());
                    executors.add(new Cluster.PinnedExecutor(id, host.name(), host.cores(), host.at(), null, null));
                }
            }
        }
        for (int i = 0; i < executors.size(); i++) {
            int declared = i;
            Cluster.PinnedExecutor executor = executors.get(i);
            int host = topology.hostNamed(executor.host());
            agenda.at(executor.at(), Phase.JOIN, () -> {
                if (!topology.isDead(host)) {
                    app.join(
                            executor.id(),
                            host,
                            executor.cores(),
                            topology.host(host).memory(),
                            declared);
                }
            });
        }
        world.scenario().events().forEach(event -> agenda.at(event.at(), Phase.EVENT, () -> apply(event, app)));
        app.startJobs();
    }

    private void apply(Event event, Application app) {
        String target = String.valueOf(event.target());
        Stream<Executor> named =
                app.executors().stream().filter(executor -> executor.info().id().equals(target));
        switch (event.action()) {
            case KILL_EXECUTOR -> named.forEach(executor -> app.lose(executor, Scheduler.Loss.CRASHED, "killed"));
            case KILL_HOST -> killHost(topology.hostNamed(target), app);
            case FAIL_TASK ->
                named.flatMap(executor -> executor.running().stream())
                        .findFirst()
                        .ifPresent(Execution::fail);
            case CANCEL_JOB -> app.cancelJob(target);
            case CANCEL_GROUP -> app.scheduler().cancelGroup(target);
            case CANCEL_STAGE -> app.scheduler().cancelStage(Integer.parseInt(target));
            case CANCEL_ALL -> app.scheduler().cancelAll();
            case UNPERSIST -> world.costModel().unpersist(app.lineage().shared(target));
            case KILL_RACK, KILL_MASTER ->
                throw new UnsupportedOperationException(event.action().name());
        }
    }

    private void killHost(int host, Application app) {
        topology.markDead(host);
        for (Executor executor : app.executors()) {
            if (executor.host() == host) {
                app.lose(executor, Scheduler.Loss.REMOVED, "its host was lost");
            }
        }
        world.costModel().hostGone(host);
    }

    @Override
    public void appEnded(Application app) {}

    @Override
    public void killExcluded(Executor executor) {}

    @Override
    public void hostExcluded(Application app, int host, boolean isExcluded) {}

    @Override
    public void finish() {}
}
