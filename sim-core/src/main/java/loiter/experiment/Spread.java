package loiter.experiment;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import loiter.input.Input;
import loiter.metrics.Metric;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** What an interval means, and so how it is worked out from a figure's value on each seed. */
public final class Spread {
    /** The chance that an interval misses, unless it is one of several that must all hold. */
    static final double RISK = 0.05;

    private record Quantile(int seeds, double risk) {}

    private final boolean ofOneRun;
    private final Map<Quantile, Double> quantiles = new ConcurrentHashMap<>();

    private Spread(boolean ofOneRun) {
        this.ofOneRun = ofOneRun;
    }

    /** What suits the input. */
    static Spread of(Input input) {
        return ofMean();
    }

    /** For a scenario, whose seeds are all equally true: where the mean over all seeds lies. */
    public static Spread ofMean() {
        return new Spread(false);
    }

    /** For an event log, whose seeds are guesses at one truth: where a real run should fall. */
    public static Spread ofRealRun() {
        return new Spread(true);
    }

    public boolean isOfRealRun() {
        return ofOneRun;
    }

    /** The 95% interval of a metric. */
    Estimate ofMetric(Metric metric, double[] values) {
        return of(values, RISK).within(0, metric.unit() == Metric.Unit.SHARE ? 1 : Double.POSITIVE_INFINITY);
    }

    /** Student's interval, over the values that are not NaN. */
    Estimate of(double[] values, double risk) {
        double[] known =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
        double mean = StatUtils.mean(known);
        int seeds = known.length;
        if (seeds < 2) {
            return new Estimate(mean, Double.NaN, Double.NaN);
        }
        double variance = StatUtils.variance(known, mean) * ((ofOneRun ? 1 : 0) + 1.0 / seeds);
        double half = quantiles.computeIfAbsent(new Quantile(seeds, risk), Spread::student) * Math.sqrt(variance);
        return new Estimate(mean, mean - half, mean + half);
    }

    private static double student(Quantile quantile) {
        return new TDistribution(null, quantile.seeds - 1).inverseCumulativeProbability(1 - quantile.risk / 2);
    }
}
