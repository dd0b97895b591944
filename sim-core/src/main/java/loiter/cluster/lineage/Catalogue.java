package loiter.cluster.lineage;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import loiter.engine.Draws;
import loiter.scenario.Dataset;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;

/** The scenario's datasets and RDDs by name, which all applications share. */
public final class Catalogue {
    private final Scenario scenario;
    private final Draws draws;
    private final Map<String, Integer> hostsByName = new HashMap<>();
    private final Map<String, Dataset> datasets = new HashMap<>();
    private final Map<String, Replicas> replicas = new HashMap<>();
    private final Map<String, Rdd> rdds = new HashMap<>();
    private final Map<String, Integer> firstShuffleRanks = new HashMap<>();

    public Catalogue(Scenario scenario, Draws draws) {
        this.scenario = scenario;
        this.draws = draws;
        scenario.cluster().hosts().forEach(host -> hostsByName.put(host.name(), hostsByName.size()));
        scenario.datasets().forEach(dataset -> datasets.put(dataset.name(), dataset));
        int shuffles = 0;
        for (Rdd rdd : scenario.rdds()) {
            rdds.put(rdd.name(), rdd);
            firstShuffleRanks.put(rdd.name(), shuffles);
            shuffles += rdd.shuffle().size();
        }
    }

    Draws draws() {
        return draws;
    }

    /** Whether bytes really move, so that a size which the scenario does not give follows from the input's. */
    boolean derivesSizes() {
        return scenario.model().slowdown() == null;
    }

    Rdd rdd(String name) {
        return requireNonNull(rdds.get(name), name);
    }

    /** Shuffles are numbered by RDD in order of declaration, and then by their place in its list. */
    int firstShuffleRank(Rdd rdd) {
        return requireNonNull(firstShuffleRanks.get(rdd.name()));
    }

    Replicas dataset(String name) {
        return replicas.computeIfAbsent(
                name,
                first -> new Replicas(
                        requireNonNull(datasets.get(name), name),
                        scenario.cluster().hosts(),
                        hostsByName,
                        draws.of("dataset").of(name)));
    }
}
