package loiter.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.scenario.Cluster;
import loiter.scenario.Scenario;

/** The pinned executors of one application that are due to be released, each as soon as nothing needs it. */
final class Releases {
    private final Application app;
    private final Map<String, Long> times = new HashMap<>();
    private final List<Executor> due = new ArrayList<>();

    Releases(Application app) {
        this.app = app;
        Scenario scenario = app.world().scenario();
        for (Cluster.PinnedExecutor pinned : scenario.cluster().executors()) {
            String owner = pinned.app() == null ? scenario.apps().get(0).name() : pinned.app();
            if (pinned.until() != null && owner.equals(app.spec().name())) {
                times.put(pinned.id(), pinned.until());
            }
        }
    }

    void joined(Executor executor) {
        Long time = times.get(executor.info().id());
        if (time != null) {
            Agenda agenda = app.world().agenda();
            agenda.at(Math.max(agenda.now(), time), Phase.EVENT, () -> {
                due.add(executor);
                app.scheduler();
            });
        }
    }

    boolean anyDue() {
        return !due.isEmpty();
    }

    /** Hands over those that are idle, and forgets them. */
    List<Executor> takeIdle() {
        List<Executor> idle = due.stream().filter(Executor::isIdle).toList();
        due.removeIf(Executor::isIdle);
        return idle;
    }
}
