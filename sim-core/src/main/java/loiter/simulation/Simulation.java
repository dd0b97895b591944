package loiter.simulation;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import loiter.cluster.World;
import loiter.event.Listener;
import loiter.scenario.Scenario;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs a scenario. The same scenario and seed always give the same events. */
public final class Simulation {
    /** Lineage is walked by recursion. An ordinary thread's stack holds this many RDDs in a chain with room to spare. */
    private static final int SHALLOW_RDDS = 200;

    private static final long STACK_BYTES_PER_RDD = 2048;

    private Simulation() {}

    /** Returns when the run is over. The listeners are called one at a time, in the order given. */
    public static void run(Scenario scenario, Listener... listeners) {
        run(scenario, new StandardParts(), listeners);
    }

    /** Runs the scenario with other parts, such as another scheduler. */
    public static void run(Scenario scenario, World.Parts parts, Listener... listeners) {
        Listener bus = listeners.length == 1 ? listeners[0] : new ListenerBus(listeners);
        if (scenario.rdds().size() <= SHALLOW_RDDS) {
            new World(scenario, bus, parts).run();
            return;
        }
        long stackBytes = STACK_BYTES_PER_RDD * (scenario.rdds().size() + 1000);
        try {
            CompletableFuture.runAsync(
                            () -> new World(scenario, bus, parts).run(),
                            run -> new Thread(null, run, "deep-lineage", stackBytes).start())
                    .join();
        } catch (CompletionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        }
    }
}
