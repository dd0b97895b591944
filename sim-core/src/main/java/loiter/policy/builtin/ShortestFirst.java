package loiter.policy.builtin;

import loiter.policy.ClusterView;

/**
 * Shortest remaining work first: jobs go by the estimated task time left in all their stages. Nothing is pre-empted,
 * and a stream of short jobs can starve a long one.
 */
final class ShortestFirst implements Lineup.Rule {
    @Override
    public double priority(LiveSet live, ClusterView cluster) {
        return workLeft(live);
    }

    /** In milliseconds of one slot, for the set's whole job. */
    static double workLeft(LiveSet live) {
        double work = 0;
        for (LiveSet started : live.job.sets) {
            work += started.tasksLeft() * started.taskMillis();
        }
        for (LiveSet.Later later : live.laterStages()) {
            work += later.tasks() * later.kind().millis();
        }
        return work;
    }
}
