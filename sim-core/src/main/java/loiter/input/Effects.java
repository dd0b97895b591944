package loiter.input;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import loiter.conf.Key;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkKeys;
import loiter.scenario.App;
import loiter.scenario.Cluster;
import loiter.scenario.Dataset;
import loiter.scenario.Problem;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;
import loiter.scenario.Spelling;
import loiter.scenario.format.ScenarioTree;
import loiter.scenario.yaml.Place;

/**
 * Judges whether settings can change anything in the scenario that they led to. It goes by what the simulation
 * consults, and not by whether this workload happens to feel it.
 */
final class Effects {
    static final String NEEDS_FAIR = "it needs spark.scheduler.mode=FAIR";
    static final String PINNED = "cluster.executors pins the executors";

    private static final Pattern LINKS = Pattern.compile(
            "cluster\\.(hosts\\..+\\.)?(disk|nic|uplink)|datasets\\..+\\.remote\\..+|rdds\\.[^.]+\\.result(\\..+)?");
    private static final Pattern HOST_CORES = Pattern.compile("cluster\\.(hosts\\..+\\.)?cores");
    private static final Pattern POOLS = Pattern.compile("(apps\\..+\\.)?(pools(\\..+)?|jobs\\..+\\.pool)");
    private static final Pattern POOL_PROPERTY =
            Pattern.compile("(?:apps\\..+\\.)?pools\\.(.+)\\.(?:mode|weight|minShare)");

    private final ScenarioTree tree;
    private final Scenario scenario;
    private final Map<String, String> idlePaths;

    Effects(Scenario scenario, Map<String, String> idlePaths, ScenarioTree tree) {
        this.tree = tree;
        this.scenario = scenario;
        this.idlePaths = idlePaths;
    }

    List<Problem> ineffective(List<Setting> settings) {
        List<Problem> problems = new ArrayList<>();
        for (Setting setting : settings) {
            if (!setting.isFromFile()) {
                whyIdle(setting.key())
                        .map(reason -> new Problem(setting.source(), 0, setting.key(), "has no effect: " + reason))
                        .ifPresent(problems::add);
            }
        }
        return problems.stream().distinct().toList();
    }

    /** Warnings for the Spark keys of a file that have no effect, one for each reason. */
    List<Problem> idleInFiles() {
        if (scenario.recorded() != null) {
            return List.of();
        }
        Map<String, Place> sparkKeys = tree.sparkKeys();
        Map<String, List<String>> keysByReason = new LinkedHashMap<>();
        sparkKeys.forEach((key, place) -> {
            if (place.line() > 0 && !idlePaths.containsKey(key)) {
                whySparkKeyIsIdle(key)
                        .ifPresent(reason -> keysByReason
                                .computeIfAbsent(reason, any -> new ArrayList<>())
                                .add(key));
            }
        });
        List<Problem> warnings = new ArrayList<>();
        keysByReason.forEach((reason, keys) -> {
            String others = keys.size() == 1 ? "" : "; likewise " + String.join(", ", keys.subList(1, keys.size()));
            warnings.add(Objects.requireNonNull(sparkKeys.get(keys.get(0)))
                    .problem(keys.get(0), "has no effect: " + reason + others));
        });
        return warnings;
    }

    private Optional<String> whyIdle(String key) {
        return idlePaths.entrySet().stream()
                .filter(idle -> isWithin(key, idle.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> whySparkKeyIsIdle(key))
                .or(() -> whyWorldIgnores(key))
                .or(() -> whyPoolIsIdle(key))
                .or(() -> whyUnused(key));
    }

    private static boolean isWithin(String key, String path) {
        return key.equals(path) || key.startsWith(path + ".");
    }

    /** A key for all applications need only take effect in one. */
    private Optional<String> whySparkKeyIsIdle(String path) {
        int start = path.lastIndexOf("spark.");
        Key<?> key = start < 0 ? null : SparkKeys.named(path.substring(start));
        if (key == null) {
            return Optional.empty();
        }
        List<Optional<String>> reasons = appsOf(path).stream()
                .map(app -> new SparkEffects(scenario, app.spark()).whyIdle(key))
                .toList();
        return reasons.contains(Optional.<String>empty()) ? Optional.empty() : reasons.get(0);
    }

    private List<App> appsOf(String path) {
        List<App> named = scenario.apps().stream()
                .filter(app -> isWithin(path, "apps." + app.name()))
                .toList();
        return named.isEmpty() ? scenario.apps() : named;
    }

    private Optional<String> whyWorldIgnores(String key) {

        if (scenario.model().slowdown() != null && LINKS.matcher(key).matches()) {
            return Optional.of(whyNoBytesMove(scenario));
        }
        if (key.equals("cluster.uplink") && staysInOneRack()) {
            return Optional.of("there is one rack, and no object store or task result, so nothing crosses an uplink");
        }
        if (scenario.model().slowdown() == null && isWithin(key, "model.remoteRead")) {
            return Optional.of("it needs model.slowdown; here, disks and network decide what a remote read costs");
        }
        boolean isPinned = !scenario.cluster().executors().isEmpty();
        if (isPinned && isWithin(key, "cluster.startup")) {
            return Optional.of(PINNED + ", each with its own time 'at'");
        }
        if (isPinned && HOST_CORES.matcher(key).matches() && tree.executorsHaveOwnCores()) {
            return Optional.of(
                    scenario.recorded() == null
                            ? PINNED + "; cluster.executors.*.cores changes them"
                            : "the executors are the recorded ones; spark.executor.instances and spark.executor.cores resize them");
        }
        return key.equalsIgnoreCase("model.slowdown.RACK_LOCAL") ? whyNoRacks(scenario.cluster()) : Optional.empty();
    }

    private boolean staysInOneRack() {
        return scenario.cluster().hosts().stream()
                                .map(Cluster.Host::rack)
                                .distinct()
                                .count()
                        == 1
                && scenario.datasets().stream().noneMatch(dataset -> dataset.placement() instanceof Dataset.Remote)
                && scenario.rdds().stream().allMatch(rdd -> rdd.result().mean() == 0);
    }

    static String whyNoBytesMove(Scenario scenario) {
        return scenario.recorded() == null
                ? "model.slowdown replaces disks and network; --set model.slowdown=null brings them back"
                : "a log's task times include their disks and network; model.remoteRead sets what a remote read adds";
    }

    /** Warns of a setting that asks for a number or a memory of executors, and thereby shrinks each to one core. */
    List<Problem> shrunkExecutors(List<Setting> settings) {
        if (scenario.cluster().manager() == Cluster.Manager.STANDALONE
                || !scenario.cluster().executors().isEmpty()
                || scenario.cluster().hosts().stream().allMatch(host -> host.cores() <= 1)
                || scenario.apps().stream().anyMatch(app -> app.spark().isSet(SparkKeys.EXECUTOR_CORES))) {
            return List.of();
        }
        String message =
                "each executor has 1 core, Spark's default, and does not fill its host; set spark.executor.cores too";
        return settings.stream()
                .filter(setting -> setting.key().equals(SparkKeys.EXECUTOR_INSTANCES.name())
                        || setting.key().equals(SparkKeys.EXECUTOR_MEMORY.name()))
                .limit(1)
                .map(setting -> new Problem(setting.source(), 0, setting.key(), message))
                .toList();
    }

    /** Warns of disks and network that are simulated on top of a log. */
    List<Problem> countedTwice() {
        String message = "without it, reads and shuffles count twice, since a log's task times include them";
        return scenario.recorded() != null && scenario.model().slowdown() == null
                ? List.of(new Problem(scenario.name(), 0, "model.slowdown", message))
                : List.of();
    }

    static Optional<String> whyNoRacks(Cluster cluster) {
        if (cluster.manager() != Cluster.Manager.YARN) {
            return Optional.of("the scheduler sees racks only under cluster.manager=yarn, as in Spark");
        }
        return cluster.hosts().stream().allMatch(host -> host.rack() == null)
                ? Optional.of("no host has a rack")
                : Optional.empty();
    }

    private Optional<String> whyPoolIsIdle(String key) {
        if (!POOLS.matcher(key).matches()) {
            return Optional.empty();
        }
        Set<String> used = appsOf(key).stream()
                .filter(app -> app.spark().get(SparkKeys.SCHEDULER_MODE) == SchedulingMode.FAIR)
                .flatMap(app -> app.jobs().stream())
                .map(job -> Objects.requireNonNullElse(job.pool(), Pool.DEFAULT_NAME))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (used.isEmpty()) {
            return Optional.of(NEEDS_FAIR);
        }
        Matcher property = POOL_PROPERTY.matcher(key);
        if (!property.matches() || property.group(1).equals("*") || used.contains(property.group(1))) {
            return Optional.empty();
        }
        String pool = property.group(1);
        return Optional.of("no job is in the pool '" + pool + "'" + Spelling.suggestion(pool, used));
    }

    private Optional<String> whyUnused(String key) {
        List<String> rdds = scenario.rdds().stream()
                .map(Rdd::name)
                .filter(name -> isWithin(key, "rdds." + name))
                .toList();
        List<String> datasets = scenario.datasets().stream()
                .map(Dataset::name)
                .filter(name -> isWithin(key, "datasets." + name))
                .toList();
        if (rdds.isEmpty() && datasets.isEmpty()) {
            return Optional.empty();
        }
        boolean isUsed = usedRdds().stream()
                .anyMatch(rdd -> rdds.contains(rdd.name()) || (rdd.read() != null && datasets.contains(rdd.read())));
        return isUsed
                ? Optional.empty()
                : Optional.of("no job needs '" + (rdds.isEmpty() ? datasets : rdds).get(0) + "'");
    }

    private List<Rdd> usedRdds() {
        Map<String, Rdd> unseen = new HashMap<>();
        scenario.rdds().forEach(rdd -> unseen.put(rdd.name(), rdd));
        Deque<String> wanted = new ArrayDeque<>();
        scenario.apps().forEach(app -> app.jobs().forEach(job -> wanted.add(job.rdd())));
        List<Rdd> used = new ArrayList<>();
        while (!wanted.isEmpty()) {
            Rdd rdd = unseen.remove(wanted.pop());
            if (rdd != null) {
                used.add(rdd);
                Stream.of(rdd.union(), rdd.narrow(), rdd.shuffle()).forEach(wanted::addAll);
            }
        }
        return used;
    }
}
