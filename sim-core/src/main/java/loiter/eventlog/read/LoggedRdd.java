package loiter.eventlog.read;

import java.util.List;

/**
 * An RDD in a stage's pipeline. Its name is not kept, since it is often a path or a query.
 *
 * @param parents those in other stages too; empty in logs before Spark 1.4
 */
public record LoggedRdd(int id, int partitions, boolean persisted, List<Integer> parents) {}
