package loiter.metrics;

import java.util.Map;
import loiter.conf.Locality;
import loiter.event.Footprint;

/** Counts of task attempts at each locality level. */
final class Levels {
    private static final Locality[] ALL = Locality.values();

    private final long[] counts = new long[ALL.length];

    void add(Locality level) {
        counts[level.ordinal()]++;
    }

    void addAll(Levels other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
        }
    }

    void addTo(Footprint footprint) {
        footprint.add(this, counts);
    }

    long at(Locality level) {
        return counts[level.ordinal()];
    }

    void putInto(Map<Metric, Double> values) {
        double tasks = 0;
        for (Locality level : ALL) {
            values.put(Metric.of(level), (double) at(level));
            tasks += at(level);
        }
        values.put(Metric.TASKS, tasks);
        double local = at(Locality.PROCESS_LOCAL) + at(Locality.NODE_LOCAL);
        values.put(Metric.LOCAL_SHARE, local / (tasks - at(Locality.NO_PREF)));
    }
}
