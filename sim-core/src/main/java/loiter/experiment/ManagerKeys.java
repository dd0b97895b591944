package loiter.experiment;

import java.util.ArrayList;
import java.util.List;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.scenario.Cluster;
import loiter.scenario.Scenario;

/**
 * A log can be resized by either a count of executors or a total of cores, but its real cluster manager reads only one
 * of the two, and neither under dynamic allocation.
 */
final class ManagerKeys {
    private static final String INSTANCES = SparkKeys.EXECUTOR_INSTANCES.name();
    private static final String CORES = SparkKeys.CORES_MAX.name();

    private ManagerKeys() {}

    /** The settings that give real Spark the cluster that these changes give the input. */
    static List<Setting> translate(Input input, List<Setting> changes) {
        Scenario changed = input.with(changes).scenario();
        List<Cluster.PinnedExecutor> executors = changed.cluster().executors();
        List<Setting> settings = new ArrayList<>(changes);
        if (changed.recorded() == null
                || isDynamic(changed)
                || !settings.removeIf(setting ->
                        setting.key().equals(INSTANCES) || setting.key().equals(CORES))) {
            return changes;
        }
        long cores = executors.stream().mapToLong(Cluster.PinnedExecutor::cores).sum();
        settings.add(
                changed.cluster().manager() == Cluster.Manager.STANDALONE
                        ? new Setting(CORES, Long.toString(cores))
                        : new Setting(INSTANCES, Integer.toString(executors.size())));
        String dynamic = SparkKeys.DYNAMIC_ENABLED.name();
        if (isDynamic(input.scenario())) {
            settings.removeIf(setting -> setting.key().equals(dynamic));
            settings.add(new Setting(dynamic, "false"));
        }
        return List.copyOf(settings);
    }

    private static boolean isDynamic(Scenario scenario) {
        SparkConf spark = scenario.apps().get(0).spark();
        return spark.get(SparkKeys.DYNAMIC_ENABLED);
    }
}
