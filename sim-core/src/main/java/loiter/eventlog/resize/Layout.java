package loiter.eventlog.resize;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import loiter.scenario.Event;
import loiter.scenario.Scenario;

/** The shape of a recorded cluster at its fullest, which a resized one follows. */
final class Layout {
    private final List<Cluster.PinnedExecutor> executors;
    private final Map<String, Integer> coresByHost = new HashMap<>();
    private final int coresEver;

    Layout(Scenario scenario) {
        Map<String, Long> losses = new HashMap<>();
        for (Event event : scenario.events()) {
            if (event.action() == Event.Action.KILL_EXECUTOR) {
                losses.merge(event.target(), event.at(), Math::min);
            }
        }
        List<Cluster.PinnedExecutor> byArrival = scenario.cluster().executors().stream()
                .sorted(Comparator.comparingLong(Cluster.PinnedExecutor::at))
                .toList();
        LongHeapPriorityQueue departures = new LongHeapPriorityQueue();
        int most = 0;
        for (Cluster.PinnedExecutor executor : byArrival) {
            while (!departures.isEmpty() && departures.firstLong() <= executor.at()) {
                departures.dequeueLong();
            }
            long until = Objects.requireNonNullElse(executor.until(), Time.NEVER);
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

    /** How many executors there were at once. */
    int executors() {
        return executors.size();
    }

    /** When the executor with this rank in order of arrival came. */
    long arrival(int rank) {
        return executors.get(rank).at();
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
