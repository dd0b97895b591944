package loiter.eventlog.infer;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loiter.conf.InvalidValueException;
import loiter.conf.Key;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.conf.SparkVersion;
import loiter.eventlog.read.EventLog;
import loiter.scenario.Cluster;

/** The log's settings that Loiter models. A value is copied only if it parses, so none is free text. */
final class RecordedSettings {
    private static final Pattern VERSION = Pattern.compile("([1-9])\\.(\\d{1,2})(\\D.*)?");
    private static final Pattern LOCAL =
            Pattern.compile("local(?:\\[(?:(\\d{1,4})|\\*)(?:\\s*,\\s*([1-9]\\d{0,3}))?\\])?");

    /** The last version whose logs have no header and no executors. */
    private static final SparkVersion UNNAMED = new SparkVersion(1, 2);

    private final Map<String, String> logged;
    private final Matcher local;
    private final SparkConf conf;

    RecordedSettings(EventLog log, Notes notes) {
        logged = log.settings();
        local = LOCAL.matcher(logged.getOrDefault("spark.master", ""));
        SparkVersion version = version(log, notes);
        Map<String, String> values = new TreeMap<>();
        logged.forEach((name, value) -> {
            if (isModelled(name, value, version)) {
                values.put(name, value.strip());
            }
        });
        if (local.matches()) {
            values.put(SparkKeys.TASK_MAX_FAILURES.name(), Objects.requireNonNullElse(local.group(2), "1"));
        }
        conf = withoutSurprises(new SparkConf(version, values));
        if (logged.containsKey(SparkKeys.SCHEDULER_ALLOCATION_FILE.name())) {
            notes.assumed.add(
                    "default weights and minimum shares for the pools unless you give them, since the log has only their names");
        }
        if (Boolean.parseBoolean(logged.get("spark.databricks.preemption.enabled"))) {
            notes.assumed.add("no task is preempted, although Databricks may do that");
        }
    }

    /** Spells out what the recorded cluster did with dynamic allocation, where the plain settings would mislead. */
    private SparkConf withoutSurprises(SparkConf plain) {
        if (!plain.get(SparkKeys.DYNAMIC_ENABLED)) {
            return plain;
        } else if (local.matches()) {
            return plain.with(SparkKeys.DYNAMIC_ENABLED, "false");
        }
        Map<String, String> values = new TreeMap<>(plain.values());
        if (!plain.get(SparkKeys.DYNAMIC_SHUFFLE_TRACKING_ENABLED)) {
            values.put(SparkKeys.SHUFFLE_SERVICE_ENABLED.name(), "true");
        }
        // Under dynamic allocation the count of instances is only the initial one. Setting it then asks for a resize.
        if (values.remove(SparkKeys.EXECUTOR_INSTANCES.name()) != null) {
            int initial = Math.max(
                    plain.get(SparkKeys.EXECUTOR_INSTANCES).orElseThrow(),
                    plain.get(SparkKeys.DYNAMIC_INITIAL_EXECUTORS));
            values.put(SparkKeys.DYNAMIC_INITIAL_EXECUTORS.name(), Integer.toString(initial));
        }
        return new SparkConf(plain.version(), values);
    }

    private static SparkVersion version(EventLog log, Notes notes) {
        Matcher named = VERSION.matcher(log.version());
        if (named.matches()) {
            SparkVersion version = new SparkVersion(Integer.parseInt(named.group(1)), Integer.parseInt(named.group(2)));
            return SparkVersion.LATEST.isAtLeast(version.major(), version.minor()) ? version : SparkVersion.LATEST;
        }
        boolean isOld = log.stages().values().stream().anyMatch(stage -> stage.parents() == null);
        SparkVersion guess = isOld ? UNNAMED : SparkVersion.LATEST;
        notes.assumed.add("Spark " + guess + ", since the log names no version");
        return guess;
    }

    private static boolean isModelled(String name, String value, SparkVersion version) {
        Key<?> key = SparkKeys.named(name);
        if (key == null
                || key.equals(SparkKeys.SCHEDULER_ALLOCATION_FILE)
                || !key.namesIn(version).contains(name)) {
            return false;
        }
        try {
            key.parse(value, version);
            return true;
        } catch (InvalidValueException e) {
            return false;
        }
    }

    SparkConf conf() {
        return conf;
    }

    /** The threads of a master such as {@code local[4]}. */
    Optional<Integer> localThreads() {
        return local.matches() ? Optional.ofNullable(local.group(1)).map(Integer::valueOf) : Optional.empty();
    }

    Cluster.Manager manager() {
        String master = logged.getOrDefault("spark.master", "");
        if (master.startsWith("yarn")) {
            return Cluster.Manager.YARN;
        }
        return master.startsWith("k8s") ? Cluster.Manager.KUBERNETES : Cluster.Manager.STANDALONE;
    }

    /** The most tasks that an executor's GPUs and other resources allow at once. */
    int resourceSlots() {
        double slots = Integer.MAX_VALUE;
        for (String key : logged.keySet()) {
            if (key.startsWith("spark.task.resource.")) {
                double allowed = amount(key.replace("spark.task.", "spark.executor.")) / amount(key);
                slots = allowed >= 1 ? Math.min(slots, allowed + 1e-9) : slots;
            }
        }
        return (int) slots;
    }

    private double amount(String key) {
        String text = logged.getOrDefault(key, "").strip();
        return text.matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : Double.NaN;
    }

    /** A launch that comes sooner than this cannot have waited for locality. */
    long shortestWait() {
        return Math.min(conf.get(SparkKeys.LOCALITY_WAIT_PROCESS), conf.get(SparkKeys.LOCALITY_WAIT_NODE));
    }
}
