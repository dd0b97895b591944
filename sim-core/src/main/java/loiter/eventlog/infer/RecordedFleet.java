package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import loiter.conf.Locality;
import loiter.conf.SparkKeys;
import loiter.event.AppInfo;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedExecutor;
import loiter.eventlog.read.LoggedTask;
import loiter.scenario.Cluster;
import loiter.scenario.Recorded;
import org.jspecify.annotations.Nullable;

/** The hosts and executors of a log, under names that give nothing away. */
final class RecordedFleet {
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}");
    private static final Pattern PLAIN_ID = Pattern.compile("\\d{1,9}|driver");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int MAX_CORES = 4096;
    private static final String ONE_RACK = "rack";

    /** An executor, with its name in the scenario and the time of its first offer. */
    record Member(LoggedExecutor logged, String id, String host, int cores, long ready) {}

    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final List<String> hosts = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, @Nullable String> storageRacks =
            new TreeMap<>(Comparator.comparing(RecordedFleet::padded));
    private final double coresPerTask;
    private final Cluster.Manager manager;
    private final boolean hasManyRacks;

    RecordedFleet(EventLog log, RecordedSettings settings) {
        coresPerTask = settings.conf().get(SparkKeys.TASK_CPUS);
        Set<Locality> levels = EnumSet.noneOf(Locality.class);
        log.stages().values().forEach(stage -> stage.tasks().forEach(task -> levels.add(task.locality())));
        // Only YARN supplies racks, whatever a redacted or unusual master may suggest.
        manager = levels.contains(Locality.RACK_LOCAL) ? Cluster.Manager.YARN : settings.manager();
        hasManyRacks = manager == Cluster.Manager.YARN && levels.contains(Locality.ANY);
        log.executors().stream()
                .map(LoggedExecutor::host)
                .distinct()
                .sorted(Comparator.comparing(RecordedFleet::padded))
                .forEach(this::addHost);
        Map<String, Long> readyTimes = DriverClock.readyTimes(log, settings);
        ToLongFunction<LoggedExecutor> ready = executor -> readyTimes.getOrDefault(executor.id(), executor.added());
        for (LoggedExecutor executor :
                log.executors().stream().sorted(Comparator.comparingLong(ready)).toList()) {
            String id = PLAIN_ID.matcher(executor.id()).matches() ? executor.id() : "e" + members.size();
            double cores = Math.min(cores(executor, log, settings), settings.resourceSlots() * coresPerTask);
            int whole = (int) Math.ceil(Math.max(coresPerTask, Math.min(cores, MAX_CORES)));
            members.put(
                    executor.id(),
                    new Member(
                            executor,
                            id,
                            requireNonNull(names.get(executor.host())),
                            whole,
                            ready.applyAsLong(executor)));
        }
    }

    /** Sorts as people count, with host 9 before host 10. */
    private static String padded(String name) {
        return DIGITS.matcher(name)
                .replaceAll(digits -> "0".repeat(Math.max(0, 12 - digits.group().length())) + "$0");
    }

    /** A host's name can hold a user's or a project's, as a pod's does. */
    private void addHost(String logged) {
        String name = ADDRESS.matcher(logged).matches() ? logged : "host-" + (hosts.size() + 1);
        names.put(logged, name);
        numbers.put(name, hosts.size());
        hosts.add(name);
    }

    private double cores(LoggedExecutor executor, EventLog log, RecordedSettings settings) {
        if (executor.cores() > 0) {
            return executor.cores();
        }
        return settings.localThreads()
                .or(() -> settings.conf().get(SparkKeys.EXECUTOR_CORES))
                .or(() -> log.executors().stream()
                        .map(LoggedExecutor::cores)
                        .filter(cores -> cores > 0)
                        .findFirst())
                .map(Integer::doubleValue)
                .orElseGet(() -> mostAtOnce(executor, log) * coresPerTask);
    }

    /** The last resort, by the executor's own clock: the driver's shows tasks overlapping that did not. */
    private static int mostAtOnce(LoggedExecutor executor, EventLog log) {
        LongHeapPriorityQueue ends = new LongHeapPriorityQueue();
        int most = 1;
        for (LoggedTask task : log.stages().values().stream()
                .flatMap(stage -> stage.tasks().stream())
                .filter(task -> task.executor().equals(executor.id()))
                .sorted(Comparator.comparingLong(LoggedTask::launch))
                .toList()) {
            while (!ends.isEmpty() && ends.firstLong() <= task.launch()) {
                ends.dequeueLong();
            }
            ends.enqueue(Slots.Debut.of(task).firstEnd());
            most = Math.max(most, ends.size());
        }
        return most;
    }

    /** Those with executors. */
    List<String> hosts() {
        return hosts;
    }

    int number(String host) {
        return requireNonNull(numbers.get(host));
    }

    /** The logged ids, in order of arrival. */
    List<String> executors() {
        return List.copyOf(members.keySet());
    }

    boolean wasLost(String executor, long time) {
        return member(executor).logged().wasLostBefore(time);
    }

    long ready(String executor) {
        return member(executor).ready();
    }

    String host(String executor) {
        return member(executor).host();
    }

    String id(String executor) {
        return member(executor).id();
    }

    int cores(String executor) {
        return member(executor).cores();
    }

    int slots(String executor) {
        return Math.max(1, AppInfo.slotsOf(cores(executor), coresPerTask));
    }

    private Member member(String executor) {
        return requireNonNull(members.get(executor));
    }

    Cluster.Manager manager() {
        return manager;
    }

    boolean hasManyRacks() {
        return hasManyRacks;
    }

    /** Declares a host that only stores data. */
    String storageHost(String name) {
        storageRacks.put(name, rack(name));
        return name;
    }

    /** Declares a host that only stores data, in the rack of one with executors. */
    String neighbourOf(String host) {
        String name = Recorded.STORE + "-near-" + host;
        storageRacks.put(name, rack(host));
        return name;
    }

    @Nullable
    String rack(String host) {
        if (manager != Cluster.Manager.YARN) {
            return null;
        }
        return hasManyRacks ? ONE_RACK + "-of-" + host : ONE_RACK;
    }

    /** By name, the rack of each host that only stores data. */
    Map<String, @Nullable String> storageRacks() {
        return storageRacks;
    }

    /** In order of arrival. */
    Collection<Member> members() {
        return members.values();
    }
}
