package loiter.experiment;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loiter.conf.InvalidValueException;
import loiter.engine.Time;
import loiter.metrics.Metric;
import loiter.scenario.InputException;
import loiter.scenario.Problem;
import loiter.scenario.Quantity;

/** A limit that the mean of a metric has to keep, as in {@code p95_job_ms<=30s}. */
public record Requirement(Metric metric, boolean atMost, double limit) {
    private static final String OPTION = "--require";
    private static final Pattern FORM = Pattern.compile("(\\w+) *([<>])= *(\\S.*)");

    /** A bare number is in the metric's own unit; a time, a size or a percentage may carry its unit. */
    public static Requirement parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new InputException(
                    OPTION, "expected 'METRIC<=VALUE' or 'METRIC>=VALUE' in quotes, not '" + text + "'");
        }
        Metric metric = Goal.metric(OPTION, form.group(1));
        return new Requirement(metric, form.group(2).equals("<"), limit(metric, form.group(3)));
    }

    private static double limit(Metric metric, String text) {
        boolean bare = Character.isDigit(text.charAt(text.length() - 1));
        try {
            double limit = bare ? Quantity.NUMBER.parse(text).doubleValue() : withUnit(metric, text);
            if (limit < 0) {
                throw new InvalidValueException("is never below 0");
            } else if (limit > 1 && metric.unit() == Metric.Unit.SHARE) {
                throw new InvalidValueException("expected a share such as 0.9 or 90%, not '" + text + "'");
            }
            return limit;
        } catch (InvalidValueException e) {
            throw new InputException(new Problem(OPTION, 0, metric.column(), String.valueOf(e.getMessage())));
        }
    }

    private static double withUnit(Metric metric, String text) {
        return switch (metric.unit()) {
            case TIME, CORE_TIME -> Quantity.DURATION.parse(text).doubleValue() / Time.MILLISECOND;
            case BYTES -> Quantity.SIZE.parse(text).doubleValue();
            case SHARE ->
                Quantity.NUMBER
                        .parse(text.replaceFirst("%$", ""))
                        .movePointLeft(2)
                        .doubleValue();
            case COUNT, MONEY, RATIO -> Quantity.NUMBER.parse(text).doubleValue();
        };
    }

    public boolean isMetBy(Row row) {
        return shortfall(row.mean(metric)) == 0;
    }

    /** How far a value is on the wrong side, as a share of the limit. */
    double shortfall(double value) {
        if (Double.isNaN(value)) {
            return Double.POSITIVE_INFINITY;
        }
        return Math.max(0, atMost ? value - limit : limit - value) / (limit == 0 ? 1 : limit);
    }

    /** The shortfall at the kinder end of the row's interval. */
    double leastShortfall(Row row) {
        Estimate estimate = row.estimate(metric);
        return shortfall(!estimate.hasInterval() ? estimate.mean() : atMost ? estimate.low() : estimate.high());
    }

    @Override
    public String toString() {
        return metric.label() + (atMost ? " at most " : " at least ") + metric.format(limit);
    }
}
