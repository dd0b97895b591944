package loiter.spark.reference;

import java.util.ArrayList;
import java.util.List;
import loiter.cluster.Application;
import loiter.event.Listener;
import loiter.scenario.Model;
import loiter.scenario.Scenario;
import loiter.scheduler.Scheduler;
import loiter.simulation.Simulation;
import loiter.simulation.StandardParts;

/** Runs a scenario of one application with Apache Spark making the decisions. */
public final class SparkSimulation {
    private SparkSimulation() {}

    /** With {@code offerOrder: fixed}, Spark's hash orders are fixed too. Otherwise its classes run as they are. */
    public static void run(Environment environment, Scenario scenario, Listener... listeners) {
        boolean isPinned = scenario.model().offerOrder() == Model.OfferOrder.FIXED;
        List<SparkScheduler> made = new ArrayList<>();
        StandardParts parts = new StandardParts() {
            @Override
            public Scheduler scheduler(Application app) {
                made.add(new SparkScheduler(environment, app, isPinned));
                return made.get(0);
            }
        };
        try {
            Simulation.run(scenario, parts, listeners);
        } finally {
            made.forEach(SparkScheduler::close);
        }
    }
}
