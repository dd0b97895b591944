package loiter.scenario.format;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import loiter.conf.Key;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.conf.SparkVersion;
import loiter.scenario.schema.Value;

/** The combinations of settings with which Spark refuses to start. */
final class SparkRules {
    private final Map<String, Value> settings;
    private final SparkConf conf;
    private final boolean isRecorded;

    private SparkRules(Map<String, Value> settings, SparkConf conf, boolean isRecorded) {
        this.settings = settings;
        this.isRecorded = isRecorded;
        this.conf = conf;
    }

    /** The configuration that valid settings make, with the conflicts between them reported. */
    static SparkConf check(Map<String, Value> settings, SparkVersion version, boolean isRecorded) {
        Map<String, String> texts = new HashMap<>();
        for (Map.Entry<String, Value> setting : settings.entrySet()) {
            texts.put(setting.getKey(), setting.getValue().text("a value").strip());
        }
        String missingFile = texts.remove(SparkKeys.SCHEDULER_ALLOCATION_FILE.name());
        SparkRules rules = new SparkRules(settings, new SparkConf(version, texts), isRecorded);
        if (missingFile != null && rules.conf.get(SparkKeys.SCHEDULER_MODE) == SchedulingMode.FAIR) {
            rules.refuse(
                    "there is no file '" + missingFile + "' on this machine; name a copy of it, or give 'pools'",
                    SparkKeys.SCHEDULER_ALLOCATION_FILE);
        }
        rules.checkExecutors();
        rules.checkFailures();
        if (rules.conf.get(SparkKeys.DYNAMIC_ENABLED)) {
            rules.checkDynamicAllocation();
        }
        return rules.conf;
    }

    private void checkExecutors() {
        Optional<Integer> cores = conf.get(SparkKeys.EXECUTOR_CORES);
        if (cores.isPresent() && cores.get() < conf.get(SparkKeys.TASK_CPUS)) {
            refuse(
                    "spark.task.cpus must not be above spark.executor.cores",
                    SparkKeys.TASK_CPUS,
                    SparkKeys.EXECUTOR_CORES);
        }
    }

    private void checkFailures() {
        int perNode = conf.get(SparkKeys.EXCLUDE_TASK_MAX_TASK_ATTEMPTS_PER_NODE);
        if (conf.get(SparkKeys.EXCLUDE_APPLICATION_ENABLED) && perNode >= conf.get(SparkKeys.TASK_MAX_FAILURES)) {
            refuse(
                    "with exclusion on, spark.task.maxFailures must be above "
                            + SparkKeys.EXCLUDE_TASK_MAX_TASK_ATTEMPTS_PER_NODE + ", which is " + perNode,
                    SparkKeys.TASK_MAX_FAILURES,
                    SparkKeys.EXCLUDE_TASK_MAX_TASK_ATTEMPTS_PER_NODE);
        }
        if (conf.get(SparkKeys.EXECUTOR_HEARTBEAT_INTERVAL) >= conf.get(SparkKeys.NETWORK_TIMEOUT)) {
            refuse(
                    "spark.executor.heartbeatInterval must be below spark.network.timeout",
                    SparkKeys.EXECUTOR_HEARTBEAT_INTERVAL,
                    SparkKeys.NETWORK_TIMEOUT);
        }
    }

    private void checkDynamicAllocation() {
        int max = conf.get(SparkKeys.DYNAMIC_MAX_EXECUTORS);
        if (conf.get(SparkKeys.DYNAMIC_MIN_EXECUTORS) > max) {
            refuse(
                    "minExecutors must not be above maxExecutors",
                    SparkKeys.DYNAMIC_MIN_EXECUTORS,
                    SparkKeys.DYNAMIC_MAX_EXECUTORS);
        }
        boolean keepsShuffles = conf.get(SparkKeys.SHUFFLE_SERVICE_ENABLED)
                || conf.get(SparkKeys.DYNAMIC_SHUFFLE_TRACKING_ENABLED)
                || (conf.get(SparkKeys.DECOMMISSION_ENABLED) && conf.get(SparkKeys.STORAGE_DECOMMISSION_ENABLED));
        // A real cluster may keep them in a way that no modelled setting shows, such as a remote shuffle service.
        if (!keepsShuffles && !isRecorded) {
            refuse(
                    "dynamic allocation needs " + SparkKeys.SHUFFLE_SERVICE_ENABLED + " or, from Spark 3.0, "
                            + SparkKeys.DYNAMIC_SHUFFLE_TRACKING_ENABLED,
                    SparkKeys.DYNAMIC_ENABLED);
        }
    }

    /** Blames the one of the keys that was set last. */
    private void refuse(String message, Key<?>... keys) {
        List<Key<?>> suspects = List.of(keys);
        Value blamed = null;
        for (Map.Entry<String, Value> setting : settings.entrySet()) {
            if (suspects.contains(SparkKeys.named(setting.getKey()))) {
                blamed = setting.getValue();
            }
        }
        Objects.requireNonNull(blamed, "the defaults do not conflict").problem(message);
    }
}
