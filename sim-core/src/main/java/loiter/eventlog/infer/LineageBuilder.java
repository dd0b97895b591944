package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import loiter.conf.Locality;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedRdd;
import loiter.scenario.Distribution;
import loiter.scenario.Rdd;
import org.jspecify.annotations.Nullable;

/**
 * Builds an RDD for each stage, over whatever best explains the locality of its launches: a cached RDD, an input with
 * replicas, or the shuffles that it reads. A preference that the launches contradict is left out, since it would
 * invent waits.
 */
final class LineageBuilder {
    /** As in Spark: the share of a shuffle that earns a preference, and the partitions from which there is none. */
    static final double REDUCE_SHARE = 0.2;

    static final int REDUCE_LIMIT = 1000;

    /** A read of less than this costs next to nothing from anywhere. */
    private static final long LEAST_BYTES = 64 << 10;

    /** The share of launches that must agree with reduce locality: a few on another host show that it is not shut out. */
    private static final double REDUCE_AGREEMENT = 0.9;

    /** Where a stage's data comes from, and the caches that it fills on the way, innermost first. */
    private record Sources(@Nullable Cache cache, @Nullable Sightings input, List<Cache> fills, Rdd.Prefer prefer) {}

    private final RecordedGraph graph;
    private final RecordedFleet fleet;
    private final Slots slots;
    private final SparkConf conf;
    private final Map<Integer, Integer> uses = new HashMap<>();
    private final Map<Integer, Cache> caches = new LinkedHashMap<>();
    private final Map<List<Integer>, Sightings> inputs = new LinkedHashMap<>();
    private final Map<StageSamples, Sources> sources = new LinkedHashMap<>();

    LineageBuilder(RecordedGraph graph, RecordedFleet fleet, Slots slots, SparkConf conf) {
        this.graph = graph;
        this.fleet = fleet;
        this.slots = slots;
        this.conf = conf;
        graph.runs().forEach(run -> persisted(run).forEach(id -> uses.merge(id, 1, Integer::sum)));
        graph.runs().forEach(run -> sources.put(run, trace(run)));
        sources.forEach((run, from) -> run.canBeRemote = canBeRemote(run, from));
    }

    /** The outermost first. */
    private static List<Integer> persisted(StageSamples run) {
        return run.stage.rdds().stream()
                .filter(rdd -> rdd.persisted() && rdd.partitions() == run.partitions())
                .map(LoggedRdd::id)
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private Sources trace(StageSamples run) {
        Cache read = null;
        List<Cache> fills = new ArrayList<>();
        for (int id : persisted(run)) {
            Cache known = caches.get(id);
            if (known == null && uses.getOrDefault(id, 0) > 1) {
                fills.add(0, new Cache(id, run.partitions(), fleet));
                caches.put(id, fills.get(0));
            } else if (known != null && known.explains(run)) {
                read = known;
                break;
            }
        }
        if (read != null) {
            read.serve(run, true);
        }
        for (int i = 0; i < fills.size(); i++) {
            fills.get(i).serve(run, i == fills.size() - 1);
        }
        Sightings input = sight(run);
        Rdd.Prefer prefer = read == null && input == null ? reducePreference(run) : Rdd.Prefer.NONE;
        return new Sources(read, input, fills, prefer);
    }

    private @Nullable Sightings sight(StageSamples run) {
        List<Sample> placed = run.samples.stream()
                .filter(sample -> !sample.readsCache && sample.task.locality() != Locality.PROCESS_LOCAL)
                .toList();
        List<Integer> key = run.stage.rdds().stream()
                .filter(rdd -> rdd.parents().isEmpty())
                .map(LoggedRdd::id)
                .sorted()
                .collect(Collectors.toCollection(ArrayList::new));
        boolean readsInput = graph.parents(run).isEmpty()
                || (!key.isEmpty()
                        && placed.stream().anyMatch(s -> s.task.metrics().input() > 0));
        if (placed.isEmpty() || !readsInput) {
            return null;
        }
        // Stages with the same sources and partitions scan the same blocks.
        Collections.addAll(key, key.isEmpty() || key.contains(EventLog.UNKNOWN) ? run.stage.id() : 0, run.partitions());
        Sightings input =
                inputs.computeIfAbsent(key, any -> new Sightings("input-" + run.stage.id(), run.partitions()));
        input.add(run, placed, fleet, slots, conf);
        return input;
    }

    /** Whether reduce locality, as the replay will work it out, gives the launches that the log shows. */
    private Rdd.Prefer reducePreference(StageSamples run) {
        Set<Integer> own = run.stage.rdds().stream().map(LoggedRdd::id).collect(Collectors.toSet());
        if (run.stage.rdds().stream().anyMatch(rdd -> rdd.parents().size() > 1 && !own.containsAll(rdd.parents()))) {
            return Rdd.Prefer.NONE; // a cogroup, the only RDD with a shuffle among several parents
        }
        List<Set<String>> each =
                graph.parents(run).stream().map(map -> mainHosts(map, run)).toList();
        Set<String> common = new TreeSet<>(each.isEmpty() ? Set.of() : each.get(0));
        each.forEach(common::retainAll);
        Set<String> hosts =
                common.isEmpty() ? each.stream().flatMap(Set::stream).collect(Collectors.toSet()) : common;
        long agree = run.samples.stream()
                .filter(s -> s.task.locality() != Locality.PROCESS_LOCAL && s.isRemote() != hosts.contains(s.host))
                .count();
        if (!hosts.isEmpty() && agree < REDUCE_AGREEMENT * run.samples.size()) {
            return Rdd.Prefer.NONE;
        }
        return each.size() > 1 ? Rdd.Prefer.ZIP : Rdd.Prefer.USUAL;
    }

    private Set<String> mainHosts(StageSamples map, StageSamples reduce) {
        Set<String> hosts = new TreeSet<>();
        if (Math.max(map.partitions(), reduce.partitions()) < REDUCE_LIMIT
                && conf.get(SparkKeys.SHUFFLE_REDUCE_LOCALITY_ENABLED)) {
            Map<String, Long> written = map.samples.stream()
                    .collect(Collectors.groupingBy(
                            sample -> sample.task.executor(),
                            Collectors.summingLong(
                                    sample -> sample.task.metrics().shuffleWrite())));
            double total = (double)
                    written.values().stream().mapToLong(Long::longValue).sum();
            written.forEach((executor, bytes) -> {
                if (bytes > 0 && bytes / total >= REDUCE_SHARE) {
                    hosts.add(fleet.host(executor));
                }
            });
        }
        return hosts;
    }

    Collection<Sightings> inputs() {
        return inputs.values();
    }

    /** Whether the stage has somewhere to be local to, and something to read from there. */
    private boolean canBeRemote(StageSamples run, Sources from) {
        boolean hasPlace = from.input() != null
                ? !from.input().isOutside()
                : from.cache() != null
                        || (from.prefer() != Rdd.Prefer.NONE
                                && !graph.parents(run).isEmpty());
        return hasPlace && run.samples.stream().anyMatch(sample -> sample.movableBytes() >= LEAST_BYTES);
    }

    List<Rdd> rdds() {
        List<Rdd> rdds = new ArrayList<>();
        inputs.values().forEach(input -> rdds.add(Rdds.input(input)));
        Map<Cache, Distribution> costs = new HashMap<>();
        caches.values().forEach(cache -> costs.put(cache, cache.takeCost()));
        sources.forEach((run, from) -> {
            List<String> narrow = new ArrayList<>();
            if (from.cache() != null) {
                narrow.add(from.cache().name);
            }
            if (from.input() != null) {
                narrow.add(from.input().name);
            }
            List<String> shuffle =
                    graph.parents(run).stream().map(StageSamples::name).toList();
            boolean hasChoice = narrow.isEmpty() && !shuffle.isEmpty();
            Rdds.Parents parents = new Rdds.Parents(narrow, shuffle, hasChoice ? from.prefer() : Rdd.Prefer.USUAL);
            for (Cache cache : from.fills()) {
                rdds.add(Rdds.cached(cache, requireNonNull(costs.get(cache)), parents));
                parents = Rdds.Parents.narrow(cache.name);
            }
            rdds.add(Rdds.stage(run, parents));
        });
        return rdds;
    }
}
