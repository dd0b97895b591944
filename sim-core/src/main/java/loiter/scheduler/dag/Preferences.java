package loiter.scheduler.dag;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.scheduler.Backend;
import loiter.scheduler.CachedPartitions;
import loiter.scheduler.Locations;
import loiter.scheduler.RddNode;

/** Works out where a stage's tasks would like to run: at a cached copy, else near their own data, else near a parent's. */
final class Preferences {
    private final Backend backend;
    private final MapOutputTracker outputs;
    private final IntUnaryOperator hostOfExecutor;
    private final boolean usesReduceLocality;

    /** What the planner last heard about each cache. It can be out of date, as Spark's is. */
    private Map<RddNode, CachedPartitions> memo = new HashMap<>();

    Preferences(SparkConf spark, Backend backend, MapOutputTracker outputs, IntUnaryOperator hostOfExecutor) {
        this.backend = backend;
        this.outputs = outputs;
        this.hostOfExecutor = hostOfExecutor;
        usesReduceLocality = spark.get(SparkKeys.SHUFFLE_REDUCE_LOCALITY_ENABLED);
    }

    void forgetCaches() {
        memo = memo.isEmpty() ? memo : new HashMap<>();
    }

    CachedPartitions cached(RddNode rdd) {
        return rdd.isPersisted() ? memo.computeIfAbsent(rdd, backend::cached) : CachedPartitions.NONE;
    }

    /** The answer is fixed from now on, so retries and copies prefer what the first attempt did. */
    Locations of(RddNode rdd) {
        return of(rdd, new HashMap<>());
    }

    private Locations of(RddNode rdd, Map<RddNode, Locations> known) {
        Locations found = known.get(rdd);
        if (found == null) {
            CachedPartitions cached = cached(rdd);
            List<Locations> rules = new ArrayList<>(List.of(cached.holders()));
            if (!cached.isComplete()) {
                rules.add(own(rdd));
                rules.addAll(inherited(rdd, parent -> of(parent, known)));
            }
            found = FirstAnswer.of(rules);
            known.put(rdd, found);
        }
        return found;
    }

    private Locations own(RddNode rdd) {
        if (rdd.isUnion()) {
            return FirstAnswer.of(inherited(rdd, this::own));
        }
        if (rdd.followsShuffles() && usesReduceLocality) {
            return ReduceLocality.of(rdd, outputs, hostOfExecutor);
        }
        return rdd.sourceLocations();
    }

    /** What the RDD's narrow parents prefer, by the RDD's own partition numbers. */
    private static List<Locations> inherited(RddNode rdd, Function<RddNode, Locations> ofParent) {
        List<Locations> parents = new ArrayList<>();
        for (RddNode parent : rdd.narrowParents()) {
            parents.add(ofParent.apply(parent));
        }
        if (rdd.isUnion() && Collections.frequency(parents, Locations.NONE) < parents.size()) {
            return List.of((partition, places) -> {
                int parent = rdd.unionParent(partition);
                parents.get(parent).addTo(rdd.parentPartition(parent, partition), places);
            });
        }
        for (int i = 0; i < parents.size(); i++) {
            int parent = i;
            Locations its = parents.get(i);
            if (its != Locations.NONE
                    && rdd.partitions() != rdd.narrowParents().get(i).partitions()) {
                parents.set(i, (partition, places) -> its.addTo(rdd.parentPartition(parent, partition), places));
            }
        }
        return parents;
    }

    /** The first rule that names any place. */
    private static final class FirstAnswer implements Locations {
        private final Locations[] rules;

        /** Saves asking again through the other side of a diamond. */
        private int lastUnanswered = -1;

        private FirstAnswer(Locations[] rules) {
            this.rules = rules;
        }

        static Locations of(List<Locations> rules) {
            Set<Locations> useful = new LinkedHashSet<>(rules);
            useful.remove(Locations.NONE);
            if (useful.size() <= 1) {
                return useful.isEmpty() ? Locations.NONE : useful.iterator().next();
            }
            return new FirstAnswer(useful.toArray(new Locations[0]));
        }

        @Override
        public void addTo(int partition, IntArrayList places) {
            int before = places.size();
            for (int i = 0; i < rules.length && places.size() == before && partition != lastUnanswered; i++) {
                rules[i].addTo(partition, places);
            }
            lastUnanswered = places.size() == before ? partition : lastUnanswered;
        }
    }
}
