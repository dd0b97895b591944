package loiter.eventlog.resize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import loiter.conf.Key;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Time;
import loiter.metrics.Units;
import loiter.scenario.App;
import loiter.scenario.Cluster;
import loiter.scenario.Dataset;
import loiter.scenario.Event;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Recorded;
import loiter.scenario.Scenario;

/** Compares a recorded scenario's settings with those that its executors stand for, and makes up the difference. */
public final class Resizer {
    private final Scenario scenario;
    private final Recorded recorded;
    private final SparkConf now;
    private final SparkConf before;
    private final Layout layout;
    private final List<String> assumed;

    private Resizer(Scenario scenario, Recorded recorded) {
        this.scenario = scenario;
        this.recorded = recorded;
        this.now = scenario.apps().get(0).spark();
        this.before = new SparkConf(now.version(), recorded.sizing());
        this.layout = new Layout(scenario);
        this.assumed = new ArrayList<>(recorded.assumed());
    }

    /**
     * The scenario itself, unless it comes from a log and its settings call for other executors.
     *
     * @throws InputException if they call for none, or for too many
     */
    public static Scenario apply(Scenario scenario) {
        Recorded recorded = scenario.recorded();
        if (recorded == null
                || scenario.apps().size() != 1
                || scenario.cluster().executors().isEmpty()
                || recorded.sizing()
                        .equals(Recorded.sizingOf(scenario.apps().get(0).spark()))) {
            return scenario;
        }
        return new Resizer(scenario, recorded).resize();
    }

    private Scenario resize() {
        boolean wasDynamic = before.get(SparkKeys.DYNAMIC_ENABLED);
        // Only the standalone master holds dynamic allocation to a total of cores.
        boolean isFixed = (wasDynamic && isChanged(SparkKeys.EXECUTOR_INSTANCES))
                || (!isStandalone() && isChanged(SparkKeys.CORES_MAX));
        if (now.get(SparkKeys.DYNAMIC_ENABLED) && !isFixed) {
            return dynamic();
        }
        boolean isResized = Stream.of(SparkKeys.EXECUTOR_INSTANCES, SparkKeys.EXECUTOR_CORES, SparkKeys.CORES_MAX)
                .anyMatch(this::isChanged);
        return isResized || wasDynamic ? fixed(wasDynamic) : scenario;
    }

    private boolean isStandalone() {
        return scenario.cluster().manager() == Cluster.Manager.STANDALONE;
    }

    private boolean isChanged(Key<?> key) {
        return !now.get(key).equals(before.get(key));
    }

    private int executorCores() {
        return isChanged(SparkKeys.EXECUTOR_CORES)
                ? now.get(SparkKeys.EXECUTOR_CORES).orElse(layout.hostCores())
                : layout.executorCores();
    }

    /** The cores in all. Of the two settings that limit them, one that was changed wins over one that was not. */
    private long totalCores(int cores) {
        Optional<Long> byInstances = now.get(SparkKeys.EXECUTOR_INSTANCES).map(count -> (long) count * cores);
        Optional<Long> byMax = now.get(SparkKeys.CORES_MAX).map(Integer::longValue);
        return Stream.of(
                        byInstances.filter(any -> isChanged(SparkKeys.EXECUTOR_INSTANCES)),
                        byMax.filter(any -> isChanged(SparkKeys.CORES_MAX)))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder())
                .orElse(Math.max(cores, (long) layout.executors() * (isStandalone() ? layout.executorCores() : cores)));
    }

    private Scenario fixed(boolean wasDynamic) {
        int cores = executorCores();
        long total = totalCores(cores);
        int rest = now.isSet(SparkKeys.EXECUTOR_CORES) ? 0 : (int) (total % cores);
        rest = rest < now.get(SparkKeys.TASK_CPUS) ? 0 : rest;
        long count = total / cores + (rest > 0 ? 1 : 0);
        if (count < 1 || count > Limits.HOSTS) {
            throw new InputException(
                    scenario.name(),
                    count < 1
                            ? "these settings leave no executor; one has " + Units.count(cores, "core")
                            : "these settings make " + Limits.exceeded("executors", Limits.HOSTS));
        }
        Hosts hosts = new Hosts(scenario.cluster(), layout);
        List<String> places = hosts.place((int) count, cores);
        List<Cluster.PinnedExecutor> executors = new ArrayList<>();
        for (String host : places) {
            int i = executors.size();
            long at = layout.arrival(wasDynamic ? 0 : (int) (i * (long) layout.executors() / count));
            executors.add(new Cluster.PinnedExecutor(
                    Integer.toString(i + 1), host, rest > 0 && i == count - 1 ? rest : cores, at));
        }
        assumed.add(
                "resized executors arrive as the recorded ones did and stay, and a task is as fast beside more or fewer others");
        if (!now.get(SparkKeys.DYNAMIC_ENABLED)) {
            return with(hosts, executors, now);
        }
        assumed.add("a number of executors or cores is fixed, so give Spark " + SparkKeys.DYNAMIC_ENABLED.name()
                + "=false with it");
        return with(hosts, executors, now.with(SparkKeys.DYNAMIC_ENABLED, "false"));
    }

    private Scenario dynamic() {
        int cores = executorCores();
        int most = now.get(SparkKeys.DYNAMIC_MAX_EXECUTORS);
        int room = layout.coresEver() / cores;
        int asked = Stream.of(
                        SparkKeys.DYNAMIC_MAX_EXECUTORS,
                        SparkKeys.DYNAMIC_MIN_EXECUTORS,
                        SparkKeys.DYNAMIC_INITIAL_EXECUTORS)
                .filter(key -> isChanged(key) && now.isSet(key))
                .mapToInt(key -> Math.min(most, now.get(key)))
                .reduce(
                        isChanged(SparkKeys.CORES_MAX)
                                ? now.get(SparkKeys.CORES_MAX).orElse(0) / cores
                                : 0,
                        Math::max);
        int count = Math.max(1, Math.max(room, Math.min(asked, Limits.HOSTS / 10)));
        Hosts hosts = new Hosts(scenario.cluster(), layout);
        hosts.place(count, cores);
        assumed.add(
                "dynamic allocation has the recorded hosts, or as many as its settings ask for, and an executor takes "
                        + Units.time(scenario.cluster().startup().mean() / Time.MILLISECOND) + " to start");
        return with(hosts, List.of(), startingWithin(most).with(SparkKeys.EXECUTOR_CORES, Integer.toString(cores)));
    }

    /** The recorded run's first executors would otherwise stay, whatever the maximum. */
    private SparkConf startingWithin(int most) {
        SparkConf conf = now;
        if (conf.get(SparkKeys.DYNAMIC_INITIAL_EXECUTORS) > most) {
            conf = conf.with(SparkKeys.DYNAMIC_INITIAL_EXECUTORS, Integer.toString(most));
        }
        if (conf.get(SparkKeys.EXECUTOR_INSTANCES).orElse(0) > most) {
            conf = conf.with(SparkKeys.EXECUTOR_INSTANCES, Integer.toString(most));
        }
        if (!conf.equals(now)) {
            assumed.add("initialExecutors and " + SparkKeys.EXECUTOR_INSTANCES.name() + " come down to maxExecutors");
        }
        return conf;
    }

    private Scenario with(Hosts hosts, List<Cluster.PinnedExecutor> executors, SparkConf conf) {
        assumed.remove(Recorded.AS_RECORDED);
        List<Dataset> datasets = hosts.datasets(scenario.datasets(), assumed);
        Set<String> recordedIds = scenario.cluster().executors().stream()
                .map(Cluster.PinnedExecutor::id)
                .collect(Collectors.toSet());
        List<Event> events = new ArrayList<>(scenario.events());
        if (events.removeIf(
                event -> event.action() == Event.Action.KILL_EXECUTOR && recordedIds.contains(event.target()))) {
            assumed.add(Recorded.NO_LOSSES);
        }
        Cluster cluster = scenario.cluster();
        App app = scenario.apps().get(0);
        return new Scenario(
                scenario.name(),
                scenario.seed(),
                scenario.sparkVersion(),
                new Cluster(cluster.manager(), hosts.all(), executors, cluster.uplink(), cluster.startup()),
                datasets,
                scenario.rdds(),
                List.of(new App(app.name(), app.at(), conf, app.pools(), app.jobs())),
                events,
                scenario.policy(),
                scenario.model(),
                new Recorded(
                        recorded.metrics(),
                        recorded.replayedMillis(),
                        recorded.measured(),
                        recorded.inferred(),
                        assumed,
                        Recorded.sizingOf(conf)));
    }
}
