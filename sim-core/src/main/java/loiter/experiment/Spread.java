package loiter.experiment;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import loiter.input.Input;
import loiter.metrics.Metric;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** What an interval means, and so how it is worked out from a figure's value on each seed. */
public final class Spread {
    /** The chance that an interval misses, unless it is one of several that must all hold. */
    static final double RISK = 0.05;

    private record Quantile(int seeds, double risk) {}

    /** How far real runs stray from their mean time: twice the deviation between repeats on a real cluster. */
    private static final double REPEAT_NOISE = 0.05;

    /** The part of a predicted change that may be wrong, since a log shows tasks at only one level of contention. */
    private static final double EXTRAPOLATION = 0.15;

    /** The most that this adds, as a share of the prediction. */
    private static final double MOST_DRIFT = 0.1;

    private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);

    private final @Nullable Basis log;
    private final Map<Quantile, Double> quantiles = new ConcurrentHashMap<>();

    private Spread(@Nullable Basis log) {
        this.log = log;
    }

    /** The seeds of an event log are guesses at one truth, so its intervals say where a real run should fall. */
    static Spread of(Input input) {
        return new Spread(Basis.of(input).orElse(null));
    }

    /** For a scenario, whose seeds are all equally true: where the mean over all seeds lies. */
    public static Spread ofMean() {
        return new Spread(null);
    }

    public boolean isOfRealRun() {
        return log != null;
    }

    /** The 95% interval of a metric. */
    Estimate ofMetric(Metric metric, double[] values) {
        Estimate estimate = of(values, RISK);
        if (log != null) {
            double noise = StrictMath.hypot(REPEAT_NOISE, log.replayError());
            double change =
                    Math.abs(StrictMath.log(estimate.mean() / log.recorded().get(metric)));
            double drift = Double.isNaN(change) ? 0 : Math.min(MOST_DRIFT, EXTRAPOLATION * change);
            estimate =
                    ofRealRun(estimate, values, isTime(metric) ? StrictMath.hypot(noise, drift) * estimate.mean() : 0);
        }
        return estimate.within(0, metric.unit() == Metric.Unit.SHARE ? 1 : Double.POSITIVE_INFINITY);
    }

    /** The 95% interval of a metric's paired differences. */
    Estimate ofDifference(Metric metric, double[] differences) {
        Estimate estimate = of(differences, RISK);
        return log == null
                ? estimate
                : ofRealRun(estimate, differences, isTime(metric) ? EXTRAPOLATION * estimate.mean() : 0);
    }

    private static boolean isTime(Metric metric) {
        return metric.unit() == Metric.Unit.TIME || metric.unit() == Metric.Unit.CORE_TIME || metric == Metric.COST;
    }

    /** The seeds' own range, which is often lopsided, stretched to what many would span and widened by a margin. */
    private static Estimate ofRealRun(Estimate ofMean, double[] values, double margin) {
        if (!ofMean.hasInterval()) {
            return ofMean;
        }
        double[] sorted = Arrays.stream(values)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        int outer = (int) (sorted.length * RISK / 2);
        double expectedRank = (outer + 0.625) / (sorted.length + 0.25);
        double stretch =
                NORMAL.inverseCumulativeProbability(RISK / 2) / NORMAL.inverseCumulativeProbability(expectedRank);
        double mean = ofMean.mean();
        double median = StatUtils.percentile(sorted, 50);
        double low = median - stretch * (median - sorted[outer]);
        double high = median + stretch * (sorted[sorted.length - 1 - outer] - median);
        return new Estimate(
                mean, mean - StrictMath.hypot(margin, mean - low), mean + StrictMath.hypot(margin, high - mean));
    }

    /** Student's interval of the mean, over the values that are not NaN. */
    Estimate of(double[] values, double risk) {
        double[] known =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
        double mean = StatUtils.mean(known);
        int seeds = known.length;
        if (seeds < 2) {
            return new Estimate(mean, Double.NaN, Double.NaN);
        }
        double variance = StatUtils.variance(known, mean) / seeds;
        double half = quantiles.computeIfAbsent(new Quantile(seeds, risk), Spread::student) * Math.sqrt(variance);
        return new Estimate(mean, mean - half, mean + half);
    }

    private static double student(Quantile quantile) {
        return new TDistribution(null, quantile.seeds - 1).inverseCumulativeProbability(1 - quantile.risk / 2);
    }
}
