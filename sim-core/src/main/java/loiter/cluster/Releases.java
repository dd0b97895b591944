package loiter.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.engine.Phase;
import loiter.scenario.Cluster;
import loiter.scenario.Scenario;

/** The pinned executors of one application that are due to be released, each as soon as nothing needs it. */
final class Releases {
    private final Set<String> dueIds = new HashSet<>();
    private final Map<String, Executor> joined = new HashMap<>();
    private final List<Executor> due = new ArrayList<>();

    Releases(Application app) {
        Scenario scenario = app.world().scenario();
        for (Cluster.PinnedExecutor pinned : scenario.cluster().executors()) {
            String owner = pinned.app() == null ? scenario.apps().get(0).name() : pinned.app();
            if (pinned.until() != null && owner.equals(app.spec().name())) {
                app.cues().after(pinned.untilStage(), pinned.until(), Phase.EVENT, () -> fallDue(pinned.id(), app));
            }
        }
    }

    private void fallDue(String id, Application app) {
        Executor executor = joined.remove(id);
        if (executor == null) {
            dueIds.add(id);
        } else {
            due.add(executor);
            app.settleSoon();
        }
    }

    void joined(Executor executor) {
        if (dueIds.remove(executor.info().id())) {
            due.add(executor);
        } else {
            joined.put(executor.info().id(), executor);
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
