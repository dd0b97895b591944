package loiter.eventlog.resize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.engine.Draws;
import loiter.scenario.Dataset;
import loiter.scenario.Recorded;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Where the data is once hosts have been added. An input that was spread evenly is taken to be the cluster's own, and so
 * to be spread over a larger one too. One that was not is where it is for a reason, and stays there.
 */
final class Rebalancing {
    /** By what share of their mean the hosts' replica counts may deviate, beyond what chance explains. */
    private static final double EVEN = 0.3;

    /** Hosts with no executor count only if they hold this share of the replicas between them. */
    private static final double NOTABLE = 0.05;

    private final List<String> recorded;
    private final List<String> added;
    private final List<String> holders;

    /**
     * @param recorded the hosts that had executors
     * @param holders the hosts that may hold data, with or without executors
     */
    Rebalancing(List<String> recorded, List<String> holders, List<String> added) {
        this.recorded = recorded;
        this.holders = holders;
        this.added = added;
    }

    Dataset apply(Dataset dataset) {
        List<List<List<String>>> choices = choices(dataset.placement());
        if (added.isEmpty() || !isEven(choices)) {
            return dataset;
        }
        Draws draws = Draws.seeded(0).of(dataset.name());
        List<List<List<String>>> moved = new ArrayList<>();
        for (List<List<String>> block : choices) {
            Draws own = draws.of(moved.size());
            moved.add(block.stream().map(hosts -> move(hosts, own)).toList());
        }
        return new Dataset(dataset.name(), dataset.blockSize(), Dataset.OneOf.of(moved));
    }

    /** Whether any of its replicas is on a host that has, or could have, executors. */
    static boolean isInCluster(Dataset dataset) {
        return choices(dataset.placement()).stream()
                .flatMap(block -> block.get(0).stream())
                .anyMatch(host -> !host.startsWith(Recorded.STORE));
    }

    private static List<List<List<String>>> choices(Dataset.Placement placement) {
        if (placement instanceof Dataset.Listed listed) {
            return listed.replicas().stream().map(List::of).toList();
        }
        return placement instanceof Dataset.OneOf oneOf ? oneOf.choices() : List.of();
    }

    private boolean isEven(List<List<List<String>>> choices) {
        Map<String, Integer> counts = new HashMap<>();
        choices.forEach(block -> block.get(0).forEach(host -> counts.merge(host, 1, Integer::sum)));
        double inAll =
                holders.stream().mapToInt(host -> counts.getOrDefault(host, 0)).sum();
        double seen =
                recorded.stream().mapToInt(host -> counts.getOrDefault(host, 0)).sum();
        double[] held = (inAll - seen < NOTABLE * inAll ? recorded : holders)
                .stream().mapToDouble(host -> counts.getOrDefault(host, 0)).toArray();
        double mean = StatUtils.mean(held);
        return mean > 0 && StatUtils.variance(held) <= 2 * mean + EVEN * EVEN * mean * mean;
    }

    private List<String> move(List<String> hosts, Draws draws) {
        Set<String> moved = new LinkedHashSet<>();
        for (String host : hosts) {
            int place = draws.of(host).below(0, holders.size() + added.size());
            moved.add(place < added.size() && !host.startsWith(Recorded.STORE) ? added.get(place) : host);
        }
        return List.copyOf(moved);
    }
}
