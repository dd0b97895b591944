package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.List;
import loiter.policy.ClusterView;

/**
 * Critical path first, after the upward rank of HEFT (Topcuoglu, Hariri and Wu, 2002). A stage's rank is its own length
 * plus the largest rank among its children, and ready stages go by falling rank.
 */
final class CriticalPathFirst implements Lineup.Rule {
    @Override
    public double priority(LiveSet live, ClusterView cluster) {
        Int2DoubleOpenHashMap longestChild = new Int2DoubleOpenHashMap(0);
        List<LiveSet.Later> stages = live.laterStages();
        for (int i = stages.size() - 1; i >= 0; i--) {
            LiveSet.Later later = stages.get(i);
            double rank = length(later.tasks(), later.kind().millis(), cluster)
                    + longestChild.get(later.stage().id());
            for (int parent : later.stage().parents()) {
                longestChild.mergeDouble(parent, rank, Math::max);
            }
        }
        return -(length(live.tasksLeft(), live.taskMillis(), cluster)
                + longestChild.get(live.set.info().stage().id()));
    }

    /** So many waves of tasks, if the stage had the cluster to itself. */
    private static double length(double tasks, double taskMillis, ClusterView cluster) {
        return taskMillis * Math.ceil(tasks / Math.max(1, cluster.totalSlots()));
    }
}
