package loiter.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import loiter.metrics.Metric;
import loiter.metrics.Units;

/** Says which of some rows wins, or that none clearly does. */
final class Judge {
    private static final int NAMED = 4;

    private final Metric objective;
    private final String noun;
    private final Function<Row, String> name;

    /** The noun is what a row stands for, such as a policy. */
    Judge(Metric objective, String noun, Function<Row, String> name) {
        this.objective = objective;
        this.noun = noun;
        this.name = name;
    }

    Verdict verdict(List<Row> rows) {
        List<Row> fit = rows.stream().filter(row -> row.isFitToWin(objective)).toList();
        List<Row> unfit =
                rows.stream().filter(row -> !row.isFitToWin(objective)).toList();
        if (rows.stream().allMatch(row -> row.mean(Metric.JOBS) == 0)) {
            return new Verdict(objective, null, null, "No " + noun + " wins: the input has no job to run.");
        } else if (fit.isEmpty()) {
            return new Verdict(
                    objective,
                    null,
                    null,
                    "No " + noun + " wins: under each, some jobs do not succeed." + despiteLosses(rows));
        }
        Row best = best(fit);
        // The best was picked after a look at the results, so every pair counts as tested (Bonferroni).
        double contenders = fit.size() + (fit.stream().anyMatch(Row::isBaseline) ? 0 : 1);
        double risk = Spread.RISK / Math.max(1, contenders * (contenders - 1) / 2);
        List<Row> close = fit.stream()
                .filter(row -> !best.clearlyBeats(row, objective, risk))
                .toList();

        Row winner = null;
        String text;
        if (best.runs().size() < 2) {
            text = "On this one seed, " + name.apply(best) + " has the best " + objective.label() + ", "
                    + objective.format(best.mean(objective)) + "; more --seeds would show whether that is chance.";
        } else if (best.baseline().isFitToWin(objective) && best.baseline().clearlyBeats(best, objective, risk)) {
            text = "No " + noun + " beats the unchanged input. The nearest is " + standing(best, risk);
        } else if (close.size() > 1) {
            text = tie(best, close, fit.size(), risk);
        } else if (best.isBaseline()
                || !best.baseline().isFitToWin(objective)
                || best.clearlyBeats(best.baseline(), objective, risk)) {
            winner = best;
            text = (rows.size() == 1 ? "The only " + noun + " tried is " : "The winner is ") + standing(best, risk);
        } else {
            text = "No " + noun + " clearly beats the unchanged input. The nearest is " + standing(best, risk);
        }
        String leftOut = unfit.isEmpty() ? "" : " Left out because jobs do not succeed: " + names(unfit) + ".";
        return new Verdict(objective, winner, best, text + best.caveat() + leftOut);
    }

    /** A log's failed job fails again whatever the settings, and the other jobs can still be compared. */
    private String despiteLosses(List<Row> rows) {
        boolean comparable = rows.stream()
                .allMatch(row -> !Double.isNaN(row.mean(objective))
                        && Stream.of(Metric.FAILED_JOBS, Metric.STALLED_JOBS, Metric.CANCELLED_JOBS)
                                .allMatch(lost -> row.matches(row.baseline(), lost)));
        if (!comparable) {
            return "";
        }
        Row best = best(rows);
        return " As many are lost under each. Over the rest, " + name.apply(best) + " is ahead or level: "
                + objective.label() + " "
                + objective.format(best.mean(objective))
                + (best.isBaseline() ? "" : ", " + againstBaseline(best, objective, Spread.RISK / rows.size())) + ".";
    }

    private Row best(List<Row> rows) {
        return Collections.min(
                rows,
                Comparator.comparingDouble((Row row) -> row.loss(objective)).thenComparing(row -> !row.isBaseline()));
    }

    /** Names only the rivals that the table shows to be close: on few seeds, the stricter test parts hardly any. */
    private String tie(Row best, List<Row> rivals, int fit, double risk) {
        List<Row> close = rivals.stream()
                .filter(row -> !best.clearlyBeats(row, objective, Spread.RISK))
                .toList();
        if (close.size() == 1) {
            return "No " + noun + " clearly wins: with so many to choose from, the lead could be chance on "
                    + best.runs().size() + " seeds. Ahead on average is " + standing(best, risk);
        }
        String who = close.size() == fit && fit > 2 ? "all " + fit : names(close);
        if (close.stream().allMatch(row -> row.matches(best, objective))) {
            return "No single " + noun + " wins: " + who + " give the same " + objective.label() + ". Among them is "
                    + standing(best, risk);
        }
        String doubt = best.spread().isOfRealRun()
                ? "from what the log reveals"
                : "on " + best.runs().size() + " seeds";
        return "No " + noun + " clearly wins: " + who + " cannot be told apart " + doubt + ". Ahead on average is "
                + standing(best, risk);
    }

    /** As in "x=1: mean job time 12.3 s, 41% below the unchanged input's 20.9 s." */
    private String standing(Row row, double risk) {
        String figure = objective.label() + " " + objective.format(row.mean(objective));
        if (row.isBaseline()) {
            return name.apply(row) + ", as the input has it: " + figure + ".";
        } else if (!row.baseline().isFitToWin(objective)) {
            return name.apply(row) + ": " + figure + ", while jobs do not succeed in the unchanged input.";
        }
        return name.apply(row) + ": " + figure + ", " + againstBaseline(row, objective, risk) + ".";
    }

    static String againstBaseline(Row row, Metric metric, double risk) {
        Row baseline = row.baseline().on(row.runs().keySet());
        if (row.matches(baseline, metric)) {
            return "the same as the unchanged input";
        }
        Estimate difference = row.minus(baseline, metric, risk);
        double before = baseline.mean(metric);
        double size = Math.abs(difference.mean());
        return (before == 0 ? metric.format(size) : Units.share(size / before))
                + (difference.mean() < 0 ? " below" : " above") + " the unchanged input's " + metric.format(before)
                + doubt(difference, row.difference(metric));
    }

    private static String doubt(Estimate amongMany, Estimate alone) {
        if (amongMany.excludesZero()) {
            return "";
        }
        return alone.excludesZero()
                ? ", which could be chance among so many comparisons"
                : ", which is within the uncertainty";
    }

    /** Where rows differ in one value, only the first is named in full. */
    private String names(List<Row> rows) {
        List<String> names = new ArrayList<>();
        for (Row row : rows.subList(0, Math.min(NAMED, rows.size()))) {
            names.add(
                    names.isEmpty() || row.values().size() > 1
                            ? name.apply(row)
                            : row.values().get(0));
        }
        if (rows.size() > NAMED) {
            names.add(rows.size() - NAMED + " more");
        }
        return Units.list(names);
    }
}
