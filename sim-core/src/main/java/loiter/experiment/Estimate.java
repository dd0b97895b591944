package loiter.experiment;

/** A mean with its interval. The bounds are NaN for one seed, and all three for a metric that the runs lack. */
public record Estimate(double mean, double low, double high) {
    public boolean hasInterval() {
        return !Double.isNaN(low);
    }

    /** For a difference: whether the whole interval lies on one side of zero. */
    public boolean excludesZero() {
        return low > 0 || high < 0;
    }

    Estimate within(double least, double most) {
        return new Estimate(mean, Math.max(least, low), Math.min(most, high));
    }
}
