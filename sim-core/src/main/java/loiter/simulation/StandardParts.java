package loiter.simulation;

import java.util.Map;
import loiter.cluster.Application;
import loiter.cluster.Control;
import loiter.cluster.CostModel;
import loiter.cluster.World;
import loiter.cluster.control.ClusterControl;
import loiter.cluster.cost.PhysicalModel;
import loiter.cluster.cost.SlowdownModel;
import loiter.conf.InvalidValueException;
import loiter.conf.Locality;
import loiter.engine.Draws;
import loiter.policy.Policy;
import loiter.registry.PolicySettings;
import loiter.scenario.InputException;
import loiter.scenario.Model;
import loiter.scenario.Scenario;
import loiter.scheduler.Scheduler;
import loiter.scheduler.driver.Driver;
import loiter.scheduler.task.NamedPolicy;
import loiter.scheduler.task.TaskScheduler;

/** The parts that a scenario asks for: its cost model, its cluster manager, and Loiter's scheduler with its policy. */
public class StandardParts implements World.Parts {
    @Override
    public CostModel costModel(World world) {
        Map<Locality, Double> slowdown = world.scenario().model().slowdown();
        return slowdown == null ? new PhysicalModel(world) : new SlowdownModel(world, slowdown);
    }

    @Override
    public Scheduler scheduler(Application app) {
        World world = app.world();
        Scenario scenario = world.scenario();
        boolean shuffles = scenario.model().offerOrder() == Model.OfferOrder.SHUFFLED;
        Draws offerDraws = shuffles ? world.draws().of("offers").of(app.spec().name()) : null;
        NamedPolicy policy = new NamedPolicy(scenario.policy().name(), policy(app));
        return new Driver(
                new TaskScheduler.Setup(app.spec().spark(), app.spec().pools(), policy, offerDraws),
                app,
                world.listener());
    }

    protected Policy policy(Application app) {
        try {
            return new PolicySettings(
                            app.world().scenario().policy(), app.spec().spark())
                    .create();
        } catch (InvalidValueException e) {
            throw new InputException("policy", e.reason());
        }
    }

    @Override
    public Control control(World world) {
        return new ClusterControl(world);
    }
}
