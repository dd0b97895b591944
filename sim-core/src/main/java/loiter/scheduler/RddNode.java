package loiter.scheduler;

import java.util.List;

/** An RDD as the driver sees it: its shape, its places and its sizes, but not what it costs to compute. */
public interface RddNode {
    int id();

    String name();

    int partitions();

    boolean isPersisted();

    boolean isUnion();

    /** The parents of a union, or else those on which each partition depends one to one. */
    List<? extends RddNode> narrowParents();

    /** In a union, the index of the one parent that the partition comes from. */
    int unionParent(int partition);

    /** The partition of a narrow parent, given by index, on which this RDD's partition depends. */
    int parentPartition(int parent, int partition);

    /** The shuffles that it reads. */
    List<? extends Shuffle> shuffles();

    /** Whether its partitions prefer the hosts that hold much of their shuffled input. */
    boolean followsShuffles();

    /** How long the driver takes to make the tasks of a stage that ends in it. */
    long planningMillis();

    /** The places that a source prefers at this moment. The answer does not change afterwards. */
    Locations sourceLocations();

    /** The bytes that computing the partition reads from datasets and shuffles, if nothing is cached. */
    long pipelineBytes(int partition);
}
