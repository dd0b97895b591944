package loiter.experiment;

import loiter.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * Which row wins.
 *
 * @param winner null if none clearly does
 * @param best the row with the best mean among those that finish their jobs, clearly or not
 * @param text a sentence or two that say so
 */
public record Verdict(
        Metric objective, @Nullable Row winner, @Nullable Row best, String text) {}
