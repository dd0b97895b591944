package loiter.cli;

import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.Set;
import loiter.event.ExecutorInfo;
import loiter.event.Listener;
import loiter.metrics.Units;

/** Counts the executors that the settings resolved to. */
final class ExecutorCensus implements Listener {
    private final IntSummaryStatistics cores = new IntSummaryStatistics();
    private final Set<String> hosts = new HashSet<>();
    private final Set<String> racks = new HashSet<>();
    private int live;
    private int peak;

    @Override
    public void executorAdded(long now, ExecutorInfo executor) {
        cores.accept(executor.cores());
        hosts.add(executor.host());
        if (executor.rack() != null) {
            racks.add(executor.rack());
        }
        peak = Math.max(peak, ++live);
    }

    @Override
    public void executorRemoved(long now, ExecutorInfo executor, String reason) {
        live--;
    }

    /** As in "8 of 4 cores, on 8 hosts in 2 racks". */
    String describe() {
        if (peak == 0) {
            return "none";
        }
        return Units.count((double) cores.getCount())
                + " with "
                + (cores.getMin() < cores.getMax() ? cores.getMin() + " to " : "")
                + Units.count(cores.getMax(), "core")
                + (cores.getCount() > 1 ? " each" : "")
                + ", on "
                + Units.count(hosts.size(), "host")
                + (racks.size() > 1 ? " in " + Units.count(racks.size(), "rack") : "")
                + (peak < cores.getCount() ? "; at most " + Units.count(peak) + " at a time" : "");
    }
}
