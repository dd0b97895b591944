package loiter.experiment;

import java.util.List;
import java.util.stream.IntStream;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.scenario.Problem;

/** Every combination of some settings, each on the same seeds. */
public record Sweep(List<Axis> axes, Table table, Verdict verdict, List<Problem> warnings) implements Result {

    /**
     * Judges the combinations by their mean job time.
     *
     * @throws loiter.scenario.InputException before anything runs, if a combination is wrong or there are too many
     */
    public static Sweep run(Input input, List<Axis> axes, Options options) {
        Grid grid = new Grid(axes);
        Lab.checkSize(grid.size() + 1, options.seeds());
        List<List<Setting>> combinations =
                grid.points().stream().map(grid::settings).toList();
        List<Setup> setups = setups(input, combinations);
        List<Problem> warnings = Checks.resolve(input, setups);
        Lab lab = new Lab(options);
        Table table =
                new Table(grid.keys(), rows(input, grid.keys(), combinations, setups, lab, options), options.by());
        Judge judge = new Judge(Metric.MEAN_JOB_MS, table.keys().size() == 1 ? "value" : "combination", table::label);
        List<Flips.Option> choices = IntStream.range(0, setups.size())
                .mapToObj(i -> new Flips.Option(
                        table.label(table.rows().get(i)),
                        combinations.get(i),
                        table.rows().get(i)))
                .toList();
        Verdict verdict = new Flips(input, Metric.MEAN_JOB_MS, lab).check(judge.verdict(table.rows()), choices);
        return new Sweep(axes, table, Assumptions.separate(verdict, table), warnings);
    }

    /** A row for each list of settings, paired with the unchanged input. A setting without effect is let through. */
    public static List<Row> of(Input input, List<List<Setting>> changes, Options options) {
        return rows(input, List.of(), changes, setups(input, changes), new Lab(options), options);
    }

    private static List<Setup> setups(Input input, List<List<Setting>> changes) {
        return changes.stream().map(settings -> Setup.of(input, settings)).toList();
    }

    private static List<Row> rows(
            Input input, List<String> keys, List<List<Setting>> changes, List<Setup> setups, Lab lab, Options options) {
        Baseline baseline = Baseline.of(input, keys, lab);
        List<Setup> toRun = IntStream.range(0, setups.size())
                .mapToObj(i -> baseline.orElse(changes.get(i), setups.get(i)))
                .toList();
        lab.run(baseline.missing(toRun, Lab.seeds(input, 0, options.seeds())));
        return IntStream.range(0, setups.size())
                .mapToObj(i ->
                        baseline.row(changes.get(i).stream().map(Setting::value).toList(), toRun.get(i)))
                .toList();
    }

    @Override
    public List<Verdict> verdicts() {
        return List.of(verdict);
    }
}
