package loiter.eventlog.resize;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import loiter.scenario.Event;
import loiter.scenario.Limits;
import loiter.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/** The shape of a recorded cluster at its fullest, which a resized one follows. */
final class Layout {
    private static final long STAGE_APART = Time.toMillis(Limits.DURATION) + 1;

    private final List<Cluster.PinnedExecutor> executors;
    private final Map<String, Integer> coresByHost = new HashMap<>();
    private final int coresEver;
    private final long startup;

    /** Gives a time that counts from a stage a place in the order of all times. */
    private final Map<String, Long> stageStarts = new HashMap<>();

    Layout(Scenario scenario) {
        startup = (long) scenario.cluster().startup().mean();
        scenario.rdds().forEach(rdd -> stageStarts.put(rdd.name(), (stageStarts.size() + 1L) * STAGE_APART));
        Map<String, Long> losses = new HashMap<>();
        for (Event event : scenario.events()) {
            if (event.action() == Event.Action.KILL_EXECUTOR) {
                losses.merge(event.target(), order(null, event.at()), Math::min);
            }
        }
        List<Cluster.PinnedExecutor> byArrival = scenario.cluster().executors().stream()
                .sorted(Comparator.comparingLong(executor -> order(executor.atStage(), executor.at())))
                .toList();
        LongHeapPriorityQueue departures = new LongHeapPriorityQueue();
        int most = 0;
        for (Cluster.PinnedExecutor executor : byArrival) {
            while (!departures.isEmpty() && departures.firstLong() <= order(executor.atStage(), executor.at())) {
                departures.dequeueLong();
            }
            long until = executor.until() == null ? Long.MAX_VALUE : order(executor.untilStage(), executor.until());
            departures.enqueue(losses.getOrDefault(executor.id(), until).longValue());
            most = Math.max(most, departures.size());
        }
        executors = byArrival.subList(0, most);
        Set<String> used = byArrival.stream().map(Cluster.PinnedExecutor::host).collect(Collectors.toSet());
        executors.forEach(executor -> coresByHost.merge(executor.host(), executor.cores(), Integer::sum));
        coresEver = scenario.cluster().hosts().stream()
                .filter(host -> used.contains(host.name()))
                .mapToInt(Cluster.Host::cores)
                .sum();
    }

    private long order(@Nullable String stage, long time) {
        return stageStarts.getOrDefault(stage, 0L) + Time.toMillis(time);
    }

    /** How many executors there were at once. */
    int executors() {
        return executors.size();
    }

    /** When the executor with this rank in order of arrival came, or would have if it had been asked for at once. */
    long arrival(int rank) {
        Cluster.PinnedExecutor executor = executors.get(rank);
        return executor.atStage() == null ? executor.at() : startup;
    }

    int executorCores() {
        return middle(executors.stream().map(Cluster.PinnedExecutor::cores).toList());
    }

    /** The cores that the executors had on a usual host. */
    int hostCores() {
        return middle(coresByHost.values());
    }

    /** The cores that they had on one host; 0 if none ran there. */
    int cores(String host) {
        return coresByHost.getOrDefault(host, 0);
    }

    /** The cores of all hosts that ever had an executor. */
    int coresEver() {
        return coresEver;
    }

    private static int middle(Collection<Integer> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
