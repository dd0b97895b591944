package loiter.experiment;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import loiter.conf.Key;
import loiter.conf.SparkKeys;
import loiter.experiment.Search.Candidate;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.scenario.InputException;
import loiter.scenario.Problem;

/**
 * A search for the best settings, whose winner has been confirmed on seeds that played no part in choosing it.
 *
 * @param table every combination that was tried, on all the seeds that it got
 * @param confirmation the finalists on the fresh seeds alone; the verdict's figures come from these
 * @param verdict its rows are those of {@code table}; it has no winner if no change is better
 * @param changes the winner's settings as its cluster manager reads them, without those that the input has already
 */
public record Tune(
        Goal goal,
        List<Axis> axes,
        Table table,
        Table confirmation,
        Verdict verdict,
        List<Setting> changes,
        List<Problem> warnings)
        implements Result {

    private static final List<Long> WAIT_MILLIS =
            List.of(0L, 250L, 500L, 1000L, 2000L, 3000L, 5000L, 10_000L, 20_000L, 60_000L);

    private static final int MAX_ATTEMPTS = 5;

    /**
     * Searches the given axes, or the three locality waits if there are none.
     *
     * @throws InputException if a combination is wrong, or the goal needs a metric that the input lacks
     */
    public static Tune run(Input input, Goal goal, List<Axis> axes, Options options) {
        Grid grid = new Grid(axes.isEmpty() ? waits(input) : axes);
        int seeds = Math.max(Search.FIRST_SEEDS, options.seeds());
        Lab.checkSize(
                grid.axes().stream().mapToDouble(axis -> axis.points().size()).sum(), 2.0 * seeds);
        Lab lab = new Lab(options);
        Baseline baseline = Baseline.of(input, grid.keys(), lab);
        Search search = new Search(input, grid, goal, lab, baseline, 2 * seeds);
        // The lines of the input that the search overrides are no mistake: they are what it is measured against.
        List<Problem> warnings =
                Checks.resolve(
                                input,
                                search.starters().stream().map(Candidate::setup).toList())
                        .stream()
                        .filter(warning -> warning.line() == 0)
                        .toList();

        lab.run(baseline.missing(List.of(), Lab.seeds(input, 0, Search.FIRST_SEEDS)));
        checkMetrics(goal, baseline.row());

        List<Long> fresh = Lab.seeds(input, 2 * seeds, seeds);
        Map<Candidate, Row> finalists = new LinkedHashMap<>();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            List<Candidate> found = search.finalists();
            lab.run(baseline.missing(found.stream().map(Candidate::setup).toList(), fresh));
            found.forEach(one ->
                    finalists.put(one, baseline.row(one.values(), one.setup()).on(fresh)));
            // A leader that turns out to lose jobs or miss a limit has knocked out rivals that deserve another race.
            List<Candidate> fallen = found.stream()
                    .filter(one -> !goal.allows(Objects.requireNonNull(finalists.get(one))))
                    .toList();
            if (fallen.size() < found.size() || !search.bar(fallen)) {
                break;
            }
        }

        Map<Candidate, Row> rows = new LinkedHashMap<>();
        search.tried().forEach(tried -> rows.put(tried, baseline.row(tried.values(), tried.setup())));
        Table table = new Table(grid.keys(), List.copyOf(rows.values()), options.by());
        Table confirmed = new Table(grid.keys(), List.copyOf(finalists.values()), options.by());
        Confirmation confirmation =
                new Confirmation(goal, confirmed, baseline.row().on(fresh));
        for (Map.Entry<Candidate, Row> finalist : finalists.entrySet()) {
            if (confirmation.holdsFor(finalist.getValue())) {
                Row winner = rows.get(finalist.getKey());
                List<Setting> changes = ManagerKeys.translate(
                        input, List.copyOf(finalist.getKey().changes()));
                Verdict verdict = new Verdict(
                        goal.objective(), winner, winner, confirmation.praise(finalist.getValue(), changes));
                return new Tune(goal, grid.axes(), table, confirmed, verdict, changes, warnings);
            }
        }
        Row best = finalists.entrySet().stream()
                .filter(finalist -> goal.allows(finalist.getValue()))
                .findFirst()
                .map(finalist -> rows.get(finalist.getKey()))
                .orElse(null);
        Verdict verdict = new Verdict(goal.objective(), null, best, confirmation.regret(rows.size()));
        return new Tune(goal, grid.axes(), table, confirmed, verdict, List.of(), warnings);
    }

    private static void checkMetrics(Goal goal, Row unchanged) {
        if (unchanged.mean(Metric.JOBS) == 0) {
            throw new InputException("tune", "this input has no job to run");
        }
        for (Metric metric : goal.metrics()) {
            // Job times are also missing when no job succeeds, which another setting may put right.
            if (Double.isNaN(unchanged.mean(metric)) && (metric == Metric.COST || unchanged.isHealthy())) {
                String hint = metric == Metric.COST ? "; add --set cluster.price=0.38, or use held_core_ms" : "";
                throw new InputException("tune", "this input gives no " + metric.column() + hint);
            }
        }
    }

    /** Those of the three waits that can take effect, each with its present value among the steps. */
    private static List<Axis> waits(Input input) {
        List<Axis> axes = new ArrayList<>();
        List<Problem> ineffective = new ArrayList<>();
        for (Key<Long> key : SparkKeys.LEVEL_WAITS) {
            Set<Long> steps = new TreeSet<>(WAIT_MILLIS);
            input.scenario().apps().forEach(app -> steps.add(app.spark().get(key)));
            List<Problem> problems =
                    input.with(List.of(new Setting(key.name(), "0s", "tune", 0))).ineffectiveSettings().stream()
                            .filter(problem -> problem.key().equals(key.name()))
                            .toList();
            if (problems.isEmpty()) {
                axes.add(Axis.of(key.name(), steps.stream().map(key::spell).toArray(String[]::new)));
            }
            ineffective.addAll(problems);
        }
        if (axes.isEmpty()) {
            ineffective.add(new Problem("tune", "no wait can take effect; say what to search with --vary"));
            throw new InputException(ineffective);
        }
        return axes;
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
