package loiter.experiment;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Units;

/** Judges a search's finalists against the unchanged input, all on fresh seeds, and puts the outcome into words. */
record Confirmation(Goal goal, Table finalists, Row unchanged) {

    /** A smaller gain is within the model's own error, and not worth a change to a production job. */
    private static final double LEAST_GAIN = 0.01;

    boolean holdsFor(Row row) {
        if (row.isBaseline() || !goal.allows(row)) {
            return false;
        }
        Metric objective = goal.objective();
        double gain = unchanged.loss(objective) - row.loss(objective);
        return !goal.allows(unchanged)
                || (row.clearlyBeats(unchanged, objective, risk()) && gain >= LEAST_GAIN * unchanged.mean(objective));
    }

    private double risk() {
        return Spread.RISK / Math.max(1, finalists.rows().size());
    }

    String praise(Row row, List<Setting> changes) {
        String text =
                "The best change is " + changes.stream().map(Setting::toString).collect(Collectors.joining(" with "))
                        + ". On " + row.runs().size() + " fresh seeds it gives " + figure(row, goal.objective());
        if (!unchanged.isFitToWin(goal.objective())) {
            return text + ", while jobs do not succeed in the unchanged input.";
        }
        text += ", " + Judge.againstBaseline(row, goal.objective(), risk()) + "." + row.caveat();
        if (row.spread().isOfRealRun() && !row.difference(goal.objective()).excludesZero()) {
            text += " That is on average: a single real run may well gain nothing.";
        }
        return goal.allows(unchanged) ? text : text + " The unchanged input " + misses(unchanged) + ".";
    }

    /** Why none of so many settings is advised. */
    String regret(int settings) {
        String tried = Units.count(settings, "setting") + " tried";
        Optional<Row> nearest = finalists.rows().stream()
                .filter(row -> row.isFitToWin(goal.objective()))
                .min(Comparator.comparingDouble(goal::shortfall));
        if (goal.allows(unchanged)) {
            return "No change is better: of " + tried + ", none clearly improves on "
                    + figure(unchanged, goal.objective())
                    + " by " + Units.share(LEAST_GAIN) + " or more"
                    + (goal.requirements().isEmpty() ? "." : " within the requirements.")
                    + nearest.filter(row -> !row.isBaseline() && goal.allows(row))
                            .map(row -> " On fresh seeds the nearest, " + finalists.label(row) + ", is "
                                    + Judge.againstBaseline(row, goal.objective(), risk()) + ".")
                            .orElse("");
        }
        return "Of " + tried + ", none was found "
                + nearest.map(row -> "that meets the requirements. The nearest, " + finalists.label(row) + ", "
                                + misses(row) + ".")
                        .orElse("under which every job succeeds.");
    }

    private String misses(Row row) {
        return goal.requirements().stream()
                .filter(limit -> !limit.isMetBy(row))
                .map(limit -> "has " + figure(row, limit.metric()) + " where the limit is "
                        + limit.metric().format(limit.limit()))
                .collect(Collectors.joining(", and "));
    }

    private static String figure(Row row, Metric metric) {
        return metric.label() + " " + metric.format(row.mean(metric));
    }
}
