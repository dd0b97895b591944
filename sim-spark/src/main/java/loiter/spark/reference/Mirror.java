package loiter.spark.reference;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.scheduler.RddNode;
import loiter.scheduler.Shuffle;
import org.apache.spark.Dependency;
import org.apache.spark.HashPartitioner;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.rdd.UnionRDD;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** Spark's RDDs for Loiter's, each made when a job first needs it. They have the same shape and are never computed. */
@SuppressWarnings({"rawtypes", "unchecked", "serial"})
final class Mirror {
    private final SparkContext context;
    private final SparkFleet fleet;
    private final Map<RddNode, RDD<Object>> rdds = new HashMap<>();
    private final Map<Integer, RddNode> nodesById = new HashMap<>();
    private final Map<Shuffle, Exchange> exchanges = new HashMap<>();

    Mirror(SparkContext context, SparkFleet fleet) {
        this.context = context;
        this.fleet = fleet;
    }

    RddNode nodeOf(int rddId) {
        return requireNonNull(nodesById.get(rddId));
    }

    RDD<Object> of(RddNode node) {
        RDD<Object> rdd = rdds.get(node);
        if (rdd == null) {
            rdd = node.isPersisted() ? make(node).cache() : make(node);
            rdds.put(node, rdd);
            nodesById.put(rdd.id(), node);
        }
        return rdd;
    }

    Exchange of(Shuffle shuffle) {
        if (!exchanges.containsKey(shuffle)) {
            exchanges.put(shuffle, new Exchange(of(shuffle.parent()), shuffle));
        }
        return requireNonNull(exchanges.get(shuffle));
    }

    private RDD<Object> make(RddNode node) {
        List<RDD<Object>> parents = node.narrowParents().stream().map(this::of).toList();
        if (node.isUnion()) {
            return new UnionRDD<>(context, Scala.seq(parents), Scala.OBJECTS);
        }
        if (parents.isEmpty() && node.shuffles().size() == 1) {
            return (RDD) new ReduceSide(of(node.shuffles().get(0)));
        }
        List<Dependency<?>> dependencies = new ArrayList<>();
        for (RDD<Object> parent : parents) {
            dependencies.add(new Pointwise(parent, node, dependencies.size()));
        }
        node.shuffles().forEach(shuffle -> dependencies.add(of(shuffle)));
        return new Step(context, dependencies, node, fleet);
    }

    /** Its hash is its rank, which lets {@link PinnedPlanner} put a set of them in order. */
    static final class Exchange extends ShuffleDependency<Object, Object, Object> {
        final transient Shuffle shuffle;
        private final int rank;

        Exchange(RDD parent, Shuffle shuffle) {
            super(
                    parent,
                    new HashPartitioner(shuffle.reducers()),
                    parent.context().env().serializer(),
                    Option.empty(),
                    Option.empty(),
                    false,
                    new ShuffleWriteProcessor(),
                    Scala.OBJECTS,
                    Scala.OBJECTS,
                    Scala.OBJECTS);
            this.shuffle = shuffle;
            this.rank = shuffle.rank();
        }

        @Override
        public int hashCode() {
            return rank;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }
    }

    /** Inherits Spark's rule for reduce locality. */
    private static final class ReduceSide extends ShuffledRDD<Object, Object, Object> {
        private final Exchange exchange;

        ReduceSide(Exchange exchange) {
            super(exchange.rdd(), exchange.partitioner(), Scala.OBJECTS, Scala.OBJECTS, Scala.OBJECTS);
            this.exchange = exchange;
        }

        @Override
        public Seq<Dependency<?>> getDependencies() {
            return Scala.seq(List.<Dependency<?>>of(exchange));
        }
    }

    private static final class Pointwise extends NarrowDependency<Object> {
        private final transient RddNode child;
        private final int parent;

        Pointwise(RDD<Object> rdd, RddNode child, int parent) {
            super(rdd);
            this.child = child;
            this.parent = parent;
        }

        @Override
        public Seq<Object> getParents(int partition) {
            return Scala.seq(List.<Object>of(child.parentPartition(parent, partition)));
        }
    }

    private static final class Step extends RDD<Object> {
        private final transient RddNode node;
        private final transient SparkFleet fleet;

        Step(SparkContext context, List<Dependency<?>> dependencies, RddNode node, SparkFleet fleet) {
            super(context, Scala.seq(dependencies), Scala.OBJECTS);
            this.node = node;
            this.fleet = fleet;
        }

        @Override
        public Partition[] getPartitions() {
            Partition[] partitions = new Partition[node.partitions()];
            Arrays.setAll(partitions, Numbered::new);
            return partitions;
        }

        @Override
        public Seq<String> getPreferredLocations(Partition partition) {
            IntArrayList places = new IntArrayList();
            node.sourceLocations().addTo(partition.index(), places);
            return Scala.seq(places.intStream().mapToObj(fleet::locationOf).toList());
        }

        @Override
        public scala.collection.Iterator<Object> compute(Partition partition, TaskContext task) {
            throw new UnsupportedOperationException("the cluster is simulated");
        }
    }

    private record Numbered(int index) implements Partition {}
}
