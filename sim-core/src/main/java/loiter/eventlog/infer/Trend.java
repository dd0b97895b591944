package loiter.eventlog.infer;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** How the work of like tasks grows with the bytes that they read: Tukey's resistant line. */
record Trend(double fixed, double perByte) {
    private static final int TASKS_FOR_A_SLOPE = 6;

    static Trend of(List<Sample> samples) {
        return of(samples, Sample::work);
    }

    static Trend of(List<Sample> samples, ToDoubleFunction<Sample> time) {
        double work = Stats.median(samples, time);
        double bytes = Stats.median(samples, Sample::bytes);
        double proportional =
                bytes == 0 ? 0 : Stats.median(samples, s -> time.applyAsDouble(s) / Math.max(1, s.bytes()));
        if (samples.size() < TASKS_FOR_A_SLOPE) {
            // A task that reads this little spends its time on something else.
            return bytes < Sample.MIB ? new Trend(work, 0) : new Trend(0, proportional);
        }
        List<Sample> bySize = samples.stream()
                .sorted(Comparator.comparingDouble(Sample::bytes))
                .toList();
        List<Sample> small = bySize.subList(0, bySize.size() / 3);
        List<Sample> large = bySize.subList(bySize.size() - small.size(), bySize.size());
        double run = Stats.median(large, Sample::bytes) - Stats.median(small, Sample::bytes);
        double rise = Stats.median(large, time) - Stats.median(small, time);
        double slope = run <= bytes / 20 ? 0 : Math.max(0, Math.min(proportional, rise / run));
        return new Trend(Stats.median(samples, sample -> time.applyAsDouble(sample) - slope * sample.bytes()), slope);
    }

    double expected(Sample sample) {
        return Math.max(1, fixed + perByte * sample.bytes());
    }

    /** How much longer than expected a task held its slot, after the causes that are known already. */
    double excess(Sample sample) {
        return (sample.work() - expected(sample)) * sample.slowness;
    }
}
