package loiter.eventlog.infer;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Statistics that a few wild task times cannot upset. Each is 0 for no values. */
final class Stats {
    /** For normal values: the standard deviation over the median absolute deviation. */
    private static final double DEVIATION_PER_MAD = 1.4826;

    /** For normal values: the standard error of the median over that of the mean. */
    private static final double MEDIAN_INEFFICIENCY = 1.2533;

    private Stats() {}

    static <T> double quantile(Collection<T> items, ToDoubleFunction<T> value, double share) {
        double[] sorted = new double[items.size()];
        int next = 0;
        for (T item : items) {
            sorted[next++] = value.applyAsDouble(item);
        }
        Arrays.sort(sorted);
        if (sorted.length == 0) {
            return 0;
        }
        double rank = share * (sorted.length - 1);
        int below = (int) rank;
        return sorted[below] + (rank - below) * (sorted[Math.min(below + 1, sorted.length - 1)] - sorted[below]);
    }

    static <T> double median(Collection<T> items, ToDoubleFunction<T> value) {
        return quantile(items, value, 0.5);
    }

    static <T> double deviation(Collection<T> items, ToDoubleFunction<T> value) {
        double median = median(items, value);
        return DEVIATION_PER_MAD * median(items, item -> Math.abs(value.applyAsDouble(item) - median));
    }

    static double errorOfMedian(double deviation, int count) {
        return MEDIAN_INEFFICIENCY * deviation / Math.sqrt(count);
    }

    static <T> double weightedMedian(List<T> items, ToDoubleFunction<T> value, ToDoubleFunction<T> weight) {
        double left = items.stream().mapToDouble(weight).sum() / 2;
        for (T item : items.stream().sorted(Comparator.comparingDouble(value)).toList()) {
            left -= weight.applyAsDouble(item);
            if (left <= 0) {
                return value.applyAsDouble(item);
            }
        }
        return 0;
    }
}
