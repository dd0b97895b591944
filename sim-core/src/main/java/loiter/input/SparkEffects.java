package loiter.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import loiter.conf.Key;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.registry.PolicySettings;
import loiter.scenario.Cluster;
import loiter.scenario.Event;
import loiter.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/** Which of Spark's settings an application never consults, given its other settings and the simulated world. */
final class SparkEffects {
    private static final String SPARK = "spark.";

    private final List<Rule> rules = new ArrayList<>();

    /**
     * The keys that start with one of the prefixes have no effect. A prefix that ends in {@code $} is a whole key.
     *
     * @param except the switch that turns them on
     */
    private record Rule(
            String reason, List<String> prefixes, @Nullable Key<?> except) {}

    SparkEffects(Scenario scenario, SparkConf conf) {
        addSwitches(conf);
        addWaits(scenario, conf);
        addManagers(scenario.cluster(), conf, scenario.recorded() != null);
        addModel(scenario);
    }

    private void addModel(Scenario scenario) {
        boolean slowdown = scenario.model().slowdown() != null;
        String unbounded = "under model.slowdown, memory is unbounded";
        idleIf(slowdown, unbounded, "memory.", "storage.replication.");
        idleIf(
                slowdown,
                Effects.whyNoBytesMove(scenario),
                "driver.maxResultSize",
                "task.maxDirectResultSize",
                "rpc.message.");
        idleIf(slowdown && !scenario.cluster().executors().isEmpty(), unbounded, "executor.memory$");
        idleIf(
                slowdown,
                "under model.slowdown, a loss is noticed at once",
                "network.",
                "executor.heartbeatInterval",
                "storage.blockManager",
                "standalone.",
                "shuffle.io.");
        idleIf(
                scenario.events().stream().noneMatch(Event::silent),
                "no event is silent, so no loss waits for a heartbeat's time-out",
                "network.",
                "executor.heartbeatInterval",
                "storage.blockManager");
    }

    private void addSwitches(SparkConf conf) {
        needs(conf, SparkKeys.SPECULATION, "speculation.", "executor.decommission.killInterval");
        needs(conf, SparkKeys.DECOMMISSION_ENABLED, "storage.decommission.", "executor.decommission.");
        needs(conf, SparkKeys.DYNAMIC_ENABLED, "dynamicAllocation.");
        needs(conf, SparkKeys.DYNAMIC_SHUFFLE_TRACKING_ENABLED, "dynamicAllocation.shuffleTracking.");
        needs(conf, SparkKeys.SHUFFLE_SERVICE_ENABLED, "shuffle.service.", "files.fetchFailure.");
        String exclusionOff = "it needs " + SparkKeys.EXCLUDE_ENABLED + "=true";
        boolean perTask = conf.get(SparkKeys.EXCLUDE_TASK_AND_STAGE_ENABLED);
        boolean perApplication = conf.get(SparkKeys.EXCLUDE_APPLICATION_ENABLED);
        idleIf(
                !perTask && !perApplication,
                exclusionOff,
                "excludeOnFailure.task.",
                "excludeOnFailure.stage.",
                "scheduler.excludeOnFailure.");
        idleIf(
                !perApplication,
                exclusionOff,
                "excludeOnFailure.application.max",
                "excludeOnFailure.application.fetchFailure.",
                "excludeOnFailure.timeout",
                "excludeOnFailure.kill");
        idleIf(
                conf.get(SparkKeys.SCHEDULER_MODE) == SchedulingMode.FIFO,
                Effects.NEEDS_FAIR,
                "scheduler.allocation.file");
    }

    private void addWaits(Scenario scenario, SparkConf conf) {
        idleIf(
                !PolicySettings.provider(scenario.policy().name()).usesLocalityWaits(),
                "it needs a policy that waits as Spark does, such as delay",
                "locality.wait");
        Optional<String> noRacks = Effects.whyNoRacks(scenario.cluster());
        idleIf(noRacks.isPresent(), noRacks.orElse(""), "locality.wait.rack");
        boolean allLevelsAreSet = conf.isSet(SparkKeys.LOCALITY_WAIT_PROCESS)
                && conf.isSet(SparkKeys.LOCALITY_WAIT_NODE)
                && (conf.isSet(SparkKeys.LOCALITY_WAIT_RACK) || noRacks.isPresent());
        idleIf(allLevelsAreSet, "each locality level has a wait of its own", "locality.wait$");
    }

    private void addManagers(Cluster cluster, SparkConf conf, boolean isRecorded) {
        boolean standalone = cluster.manager() == Cluster.Manager.STANDALONE;
        String[] overhead = {"executor.memoryOverhead", "executor.minMemoryOverhead"};
        idleIf(!standalone, "it needs cluster.manager=standalone", "deploy.", "worker.", "standalone.");
        idleIf(standalone, "the standalone master does not count memory overhead", overhead);
        if (isRecorded) {
            idleIf(true, "the jobs come at their recorded times", "scheduler.minRegistered", "scheduler.maxRegistered");
            idleIf(
                    true,
                    "a log does not show how its tasks would fare with other memory",
                    "executor.memory",
                    "executor.minMemory");
            // The keys that size executors resize a recorded cluster, under any manager.
            return;
        }
        idleIf(
                !cluster.executors().isEmpty(),
                Effects.PINNED,
                "executor.instances",
                "executor.cores",
                "cores.max",
                "deploy.",
                "dynamicAllocation.",
                "excludeOnFailure.kill");
        idleIf(
                !cluster.executors().isEmpty() || cluster.startup().mean() == 0,
                "it needs executors that take time to start: see cluster.startup",
                "scheduler.minRegistered",
                "scheduler.maxRegistered");
        idleIf(!cluster.executors().isEmpty(), Effects.PINNED, overhead);
        idleIf(!standalone, "it needs cluster.manager=standalone; here, use spark.executor.instances", "cores.max");
        idleIf(
                standalone && !conf.get(SparkKeys.DYNAMIC_ENABLED),
                "the standalone master goes by spark.cores.max",
                "executor.instances");
    }

    private void needs(SparkConf conf, Key<Boolean> on, String... prefixes) {
        if (!conf.get(on)) {
            rules.add(new Rule("it needs " + on + "=true", List.of(prefixes), on));
        }
    }

    private void idleIf(boolean condition, String reason, String... prefixes) {
        if (condition) {
            rules.add(new Rule(reason, List.of(prefixes), null));
        }
    }

    /** Why a key has no effect; empty if it may have one. */
    Optional<String> whyIdle(Key<?> key) {
        String name = key.name().substring(SPARK.length()) + "$";
        return rules.stream()
                .filter(rule ->
                        !key.equals(rule.except()) && rule.prefixes().stream().anyMatch(name::startsWith))
                .map(Rule::reason)
                .findFirst();
    }
}
