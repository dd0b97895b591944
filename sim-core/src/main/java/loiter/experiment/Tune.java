package loiter.experiment;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.conf.Key;
import loiter.experiment.Search.Candidate;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Units;
import loiter.scenario.InputException;
import loiter.scenario.Problem;

/**
 * A search for the best settings, whose winner has been confirmed on seeds that played no part in choosing it.
 *
 * @param table every combination that was tried, on all the seeds that it got
 * @param confirmation the finalists on the fresh seeds alone, best first; the verdict's figures come from these
 * @param verdict its rows are those of {@code table}; it has no winner if no change is better
 * @param changes the winner's settings, without those that the input has already
 */
public record Tune(
        Goal goal, Table table, Table confirmation, Verdict verdict, List<Setting> changes, List<Problem> warnings)
        implements Result {

    private static final List<Long> WAIT_MILLIS =
            List.of(0L, 250L, 500L, 1000L, 2000L, 3000L, 5000L, 10_000L, 20_000L, 60_000L);

    /** A smaller gain is within the model's own error, and not worth a change to a production job. */
    private static final double LEAST_GAIN = 0.01;

    /**
     * Searches the given axes, or the three locality waits if there are none.
     *
     * @throws InputException if a combination is wrong, or the goal needs a price that the input lacks
     */
    public static Tune run(Input input, Goal goal, List<Axis> axes, Options options) {
        checkPrice(input, goal);
        Grid grid = new Grid(axes.isEmpty() ? waits(input) : axes);
        int seeds = Math.max(Search.FIRST_SEEDS, options.seeds());
        Lab.checkSize(
                grid.axes().stream().mapToDouble(axis -> axis.points().size()).sum(), 2.0 * seeds);
        Lab lab = new Lab(options);
        Baseline baseline = Baseline.of(input, grid.keys(), lab);
        Search search = new Search(input, grid, goal, lab, baseline, 2 * seeds);
        List<Problem> warnings = Checks.resolve(
                input, search.starters().stream().map(Candidate::setup).toList());

        List<Candidate> finalists = search.finalists();
        List<Long> fresh = Lab.seeds(input, 2 * seeds, seeds);
        lab.run(baseline.missing(finalists.stream().map(Candidate::setup).toList(), fresh));
        Map<Candidate, Row> rows = new LinkedHashMap<>();
        search.tried().forEach(tried -> rows.put(tried, baseline.row(tried.values(), tried.setup())));
        Table table = new Table(grid.keys(), List.copyOf(rows.values()), options.by());
        List<Row> confirmed = finalists.stream()
                .map(finalist -> Objects.requireNonNull(rows.get(finalist)).on(fresh))
                .toList();
        Table confirmation = new Table(grid.keys(), confirmed, options.by());

        Row unchanged = baseline.row().on(fresh);
        double risk = Spread.RISK / Math.max(1, finalists.size());
        Flips flips = new Flips(input, goal.objective(), lab);
        List<Flips.Option> choices = IntStream.range(0, finalists.size())
                .filter(i -> goal.allows(confirmed.get(i)))
                .mapToObj(i -> new Flips.Option(
                        table.label(confirmed.get(i)), finalists.get(i).changes(), confirmed.get(i)))
                .toList();
        for (int i = 0; i < finalists.size(); i++) {
            if (isConfirmed(confirmed.get(i), unchanged, goal, risk)) {
                Row winner = rows.get(finalists.get(i));
                List<Setting> changes = List.copyOf(finalists.get(i).changes());
                String text = praise(confirmed.get(i), unchanged, changes, goal, risk);
                Verdict verdict = flips.check(new Verdict(goal.objective(), winner, winner, text), choices);
                return new Tune(
                        goal, table, confirmation, verdict, verdict.winner() == null ? List.of() : changes, warnings);
            }
        }
        Row best = finalists.isEmpty() ? null : rows.get(finalists.get(0));
        Verdict verdict = new Verdict(goal.objective(), null, best, regret(table, confirmed, unchanged, goal, risk));
        return new Tune(goal, table, confirmation, flips.check(verdict, choices), List.of(), warnings);
    }

    private static void checkPrice(Input input, Goal goal) {
        if (goal.metrics().contains(Metric.COST)
                && input.scenario().cluster().hosts().stream().allMatch(host -> host.price() == null)) {
            throw new InputException(
                    "", "a cost needs a price: add --set cluster.price=0.38, or use held_core_ms in its place");
        }
    }

    /** Those of the three waits that can take effect, each with its present value among the steps. */
    private static List<Axis> waits(Input input) {
        List<Axis> axes = new ArrayList<>();
        List<Problem> ineffective = new ArrayList<>();
        for (Key<Long> key : Current.WAITS) {
            Set<Long> steps = new TreeSet<>(WAIT_MILLIS);
            input.scenario().apps().forEach(app -> steps.add(app.spark().get(key)));
            List<Problem> problems =
                    input.with(List.of(new Setting(key.name(), "0s", "tune", 0))).ineffectiveSettings().stream()
                            .filter(problem -> problem.key().equals(key.name()))
                            .toList();
            if (problems.isEmpty()) {
                axes.add(Axis.of(key.name(), steps.stream().map(Ladder::time).toArray(String[]::new)));
            }
            ineffective.addAll(problems);
        }
        if (axes.isEmpty()) {
            ineffective.add(new Problem("tune", "no wait can take effect; say what to search with --vary"));
            throw new InputException(ineffective);
        }
        return axes;
    }

    private static boolean isConfirmed(Row row, Row unchanged, Goal goal, double risk) {
        if (row.isBaseline() || !goal.allows(row)) {
            return false;
        }
        Metric objective = goal.objective();
        double gain = unchanged.loss(objective) - row.loss(objective);
        return !goal.allows(unchanged)
                || (row.clearlyBeats(unchanged, objective, risk) && gain >= LEAST_GAIN * unchanged.mean(objective));
    }

    private static String praise(Row row, Row unchanged, List<Setting> changes, Goal goal, double risk) {
        Metric objective = goal.objective();
        String text =
                "The best change is " + changes.stream().map(Setting::toString).collect(Collectors.joining(" with "))
                        + ". On " + row.runs().size() + " fresh seeds it gives " + figure(row, objective);
        if (!unchanged.isFitToWin(objective)) {
            return text + ", while jobs do not succeed in the unchanged input.";
        }
        text += ", " + Judge.againstBaseline(row, objective, risk) + ".";
        return goal.allows(unchanged) ? text : text + " The unchanged input " + misses(unchanged, goal) + ".";
    }

    private static String regret(Table table, List<Row> confirmed, Row unchanged, Goal goal, double risk) {
        Metric objective = goal.objective();
        String tried = Units.count(table.rows().size(), "setting");
        List<Row> fit =
                confirmed.stream().filter(row -> row.isFitToWin(objective)).toList();
        if (goal.allows(unchanged)) {
            String text = "No change is better: of " + tried + " tried, none clearly improves on "
                    + figure(unchanged, objective) + " by " + Units.share(LEAST_GAIN) + " or more"
                    + (goal.requirements().isEmpty() ? "." : " within the requirements.");
            boolean nearMiss = !fit.isEmpty() && !fit.get(0).isBaseline() && goal.allows(fit.get(0));
            return !nearMiss
                    ? text
                    : text + " On fresh seeds the nearest, " + table.label(fit.get(0)) + ", is "
                            + Judge.againstBaseline(fit.get(0), objective, risk) + ".";
        } else if (fit.isEmpty()) {
            return "Of " + tried + " tried, none was found under which every job succeeds.";
        }
        return "Of " + tried + " tried, none was found that meets the requirements. The nearest, "
                + table.label(fit.get(0)) + ", " + misses(fit.get(0), goal) + ".";
    }

    private static String figure(Row row, Metric metric) {
        return metric.label() + " " + metric.format(row.mean(metric));
    }

    private static String misses(Row row, Goal goal) {
        return goal.requirements().stream()
                .filter(limit -> !limit.isMetBy(row))
                .map(limit -> "has " + figure(row, limit.metric()) + " where the limit is "
                        + limit.metric().format(limit.limit()))
                .collect(Collectors.joining(", and "));
    }

    @Override
    public List<Verdict> verdicts() {
        return List.of(verdict);
    }

    /** A Spark key gets {@code --conf}; any other is Loiter's own and gets {@code --set}. */
    @Override
    public List<String> confLines() {
        return changes.stream()
                .map(change ->
                        (change.key().startsWith("spark.") ? "--conf " : "--set ") + Shell.quote(change.toString()))
                .toList();
    }
}
