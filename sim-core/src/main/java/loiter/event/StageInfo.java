package loiter.event;

import java.util.List;

/**
 * A stage in a job's graph.
 *
 * @param rdds the RDDs that its tasks compute in one pipeline, the last one first
 * @param parents the ids of the stages whose shuffle output it reads
 */
public record StageInfo(int id, boolean isMap, List<RddInfo> rdds, List<Integer> parents) {

    /** An RDD. Each copy of a repeated job has RDDs with ids of their own under the same names. */
    public record RddInfo(int id, String name, int partitions, boolean persisted, List<Integer> parents) {}

    public String name() {
        return rdds.get(0).name();
    }
}
