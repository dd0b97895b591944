package loiter.report;

import java.util.function.Function;
import loiter.experiment.Basis;
import loiter.explain.Explanation;
import loiter.explain.Finding;
import loiter.metrics.Summary;
import org.jspecify.annotations.Nullable;

/**
 * All that is said about one run, on the terminal and in its report.
 *
 * @param executors as in "8 with 4 cores each, on 8 hosts"
 * @param basis null unless the input comes from a log
 * @param trialCommand gives the command that simulates a finding's settings
 */
public record Account(
        Summary summary,
        String executors,
        @Nullable Basis basis,
        Explanation explanation,
        Function<Finding, String> trialCommand) {}
