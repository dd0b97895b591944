package loiter.scenario;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import org.jspecify.annotations.Nullable;

/**
 * What an event log said, beside the scenario that was made from it.
 *
 * @param metrics the log's own, by their names in the result files
 * @param replayedMillis the makespan of the log's own replay, which a copy that may have been changed carries with it
 * @param measured what the scenario takes straight from the log, each as a phrase; likewise the next two
 * @param sizing the Spark settings that the pinned executors stand for. Any change to them resizes the cluster
 */
public record Recorded(
        Map<String, Long> metrics,
        @Nullable Long replayedMillis,
        List<String> measured,
        List<String> inferred,
        List<String> assumed,
        Map<String, String> sizing) {

    /** How the names start of hosts that only store data, and that a resize never gives executors. */
    public static final String STORE = "store";

    /** The assumption that a resize takes back. */
    public static final String AS_RECORDED =
            "executors come and go as they did, unless a setting of dynamic allocation is changed";

    /** The assumption of a resize that leaves out the losses in the log. */
    public static final String NO_LOSSES =
            "no executor is lost, although the attempts that failed in the log fail again";

    /** Whether a Spark setting decides how many executors there are, or how large. */
    public static boolean isSizing(String key) {
        return key.equals(SparkKeys.EXECUTOR_INSTANCES.name())
                || key.equals(SparkKeys.EXECUTOR_CORES.name())
                || key.equals(SparkKeys.CORES_MAX.name())
                || key.startsWith("spark.dynamicAllocation.");
    }

    /** Those of an application's settings that do. */
    public static Map<String, String> sizingOf(SparkConf conf) {
        Map<String, String> sizing = new TreeMap<>(conf.values());
        sizing.keySet().removeIf(key -> !isSizing(key) || SparkKeys.named(key) == null);
        return sizing;
    }
}
