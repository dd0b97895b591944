package loiter.spark.reference;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import loiter.scheduler.Backend;
import loiter.scheduler.Locations;
import loiter.scheduler.RddNode;
import org.apache.spark.SparkContext;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.storage.RDDBlockId;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Answers Spark's questions about cached blocks from the simulated cluster. */
final class SimulatedCache extends BlockManagerMaster {
    private final Backend backend;
    private final Mirror mirror;
    private final SparkFleet fleet;

    @SuppressWarnings("NullAway") // it never sends a message, so it needs no endpoints
    SimulatedCache(SparkContext context, Backend backend, Mirror mirror, SparkFleet fleet) {
        super(null, null, context.conf(), true);
        this.backend = backend;
        this.mirror = mirror;
        this.fleet = fleet;
    }

    @Override
    public IndexedSeq<Seq<BlockManagerId>> getLocations(BlockId[] blocks) {
        return Scala.seq(Arrays.stream(blocks)
                .map(block -> holdersOf((RDDBlockId) block))
                .toList());
    }

    private Seq<BlockManagerId> holdersOf(RDDBlockId block) {
        IntArrayList places = new IntArrayList();
        RddNode rdd = mirror.nodeOf(block.rddId());
        if (rdd.isPersisted()) { // Spark's copy of the RDD is not told of an unpersist
            backend.cached(rdd).holders().addTo(block.splitIndex(), places);
        }
        return Scala.seq(places.intStream()
                .mapToObj(place -> fleet.get(Locations.executorAt(place)).address)
                .toList());
    }

    @Override
    public void removeExecutorAsync(String executor) {
        // The simulated cluster drops an executor's blocks when it goes.
    }
}
