package loiter.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import loiter.cluster.lineage.Catalogue;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Draws;
import loiter.engine.Time;
import loiter.event.Listener;
import loiter.policy.Machines;
import loiter.scenario.App;
import loiter.scenario.Scenario;
import loiter.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** One run of a scenario: the clock, the machines and the applications, and the loop that takes them through it. */
public final class World {
    /** Far more steps than pass without a finished task or job in any run that is getting somewhere. */
    private static final long MAX_FRUITLESS_STEPS = 50_000_000;

    private final Scenario scenario;
    private final Listener listener;
    private final Agenda agenda = new Agenda(new ExecutionPrefetcher());
    private final Draws draws;
    private final Topology topology;
    private final Machines machines;
    private final Catalogue catalogue;
    private final CostModel costModel;
    private final List<Application> apps = new ArrayList<>();
    private final Control control;
    private final boolean hasSetbacks;
    private @Nullable Application firstUnsettled;
    private @Nullable Application lastUnsettled;
    private int unfinishedApps;
    private int stageAttempts;
    private long fruitlessSteps;

    /** Makes the parts that a world does not choose for itself, in this order. */
    public interface Parts {
        CostModel costModel(World world);

        Scheduler scheduler(Application app);

        Control control(World world);
    }

    @SuppressWarnings("NullAway") // each part uses only what was made before it
    public World(Scenario scenario, Listener listener, Parts parts) {
        this.scenario = scenario;
        this.listener = listener;
        hasSetbacks = Setbacks.anyIn(scenario);
        draws = Draws.seeded(scenario.seed());
        topology = new Topology(scenario.cluster().hosts());
        machines = new VisibleMachines(topology, scenario);
        catalogue = new Catalogue(scenario, draws);
        costModel = parts.costModel(this);
        for (App app : scenario.apps()) {
            apps.add(new Application(this, app, apps.size(), parts));
        }
        unfinishedApps = apps.size();
        control = parts.control(this);
    }

    /** Runs until every application has ended, or none can get any further. */
    public void run() {
        long patience = patience();
        long lastWork = 0;
        control.begin();
        settle();
        while (unfinishedApps > 0 && fruitlessSteps++ < MAX_FRUITLESS_STEPS) {
            boolean hadWork = agenda.hasWork();
            if ((!hadWork && agenda.now() - lastWork > patience) || !agenda.runNext()) {
                break;
            }
            settle();
            lastWork = hadWork ? agenda.now() : lastWork;
        }
        for (Application app : apps) {
            if (!app.hasEnded()) {
                app.giveUp();
            }
        }
        control.finish();
    }

    /** How long ticks alone may go on: past every wait that one of them could end. */
    private long patience() {
        double longest = 0;
        for (App app : scenario.apps()) {
            SparkConf spark = app.spark();
            double waits = 4.0 * spark.get(SparkKeys.SCHEDULER_REVIVE_INTERVAL)
                    + spark.get(SparkKeys.LOCALITY_WAIT_PROCESS)
                    + spark.get(SparkKeys.LOCALITY_WAIT_NODE)
                    + spark.get(SparkKeys.LOCALITY_WAIT_RACK);
            longest = Math.max(longest, waits);
        }
        return Time.after(60 * Time.SECOND, longest * Time.MILLISECOND);
    }

    private void settle() {
        while (firstUnsettled != null) {
            Application app = firstUnsettled;
            firstUnsettled = app.nextUnsettled;
            app.nextUnsettled = null;
            app.settle();
        }
    }

    void settleSoon(Application app) {
        if (firstUnsettled == null) {
            firstUnsettled = app;
        } else {
            requireNonNull(lastUnsettled).nextUnsettled = app;
        }
        lastUnsettled = app;
    }

    int nextStageIndex() {
        return stageAttempts++;
    }

    void noteProgress() {
        fruitlessSteps = 0;
    }

    void appEnded(Application app) {
        unfinishedApps--;
        control.appEnded(app);
    }

    public Scenario scenario() {
        return scenario;
    }

    public Listener listener() {
        return listener;
    }

    public Agenda agenda() {
        return agenda;
    }

    public Draws draws() {
        return draws;
    }

    public Topology topology() {
        return topology;
    }

    public CostModel costModel() {
        return costModel;
    }

    public List<Application> apps() {
        return apps;
    }

    boolean hasSetbacks() {
        return hasSetbacks;
    }

    Machines machines() {
        return machines;
    }

    Catalogue catalogue() {
        return catalogue;
    }

    Control control() {
        return control;
    }
}
