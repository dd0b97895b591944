package loiter.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import loiter.cli.terminal.Style;
import loiter.cli.terminal.Terminal;
import loiter.cli.terminal.TextTable;
import loiter.event.JobOutcome;
import loiter.experiment.Estimate;
import loiter.experiment.Row;
import loiter.experiment.Table;
import loiter.experiment.Verdict;
import loiter.metrics.Breakdown;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Summary.Problem;
import loiter.metrics.Units;

/** The rows of an experiment on the terminal: the objective with its interval, its change, and a few more metrics. */
final class TableView {
    private static final int TROUBLES_SHOWN = 3;

    private final Table table;
    private final Verdict verdict;
    private final List<Metric> columns;
    private final Terminal terminal;
    private int firstKey;

    /** Leaves out the columns that no row has. */
    TableView(Table table, Verdict verdict, List<Metric> columns, Terminal terminal) {
        this.table = table;
        this.verdict = verdict;
        this.columns = columns.stream()
                .distinct()
                .filter(metric ->
                        metric != verdict.objective() && table.metrics().contains(metric))
                .toList();
        this.terminal = terminal;
    }

    /** For rows that all share it. */
    TableView withoutFirstKey() {
        firstKey = 1;
        return this;
    }

    /** Says where jobs failed or stalled, since the job times there leave those jobs out. */
    static void troubles(Table table, Terminal terminal) {
        List<Row> troubled =
                table.rows().stream().filter(row -> !row.isHealthy()).toList();
        for (Row row : troubled.subList(0, Math.min(TROUBLES_SHOWN, troubled.size()))) {
            List<Summary> runs =
                    row.runs().values().stream().filter(run -> !run.isHealthy()).toList();
            Problem first = runs.get(0).problems().stream()
                    .filter(problem -> problem.outcome() != JobOutcome.CANCELLED)
                    .findFirst()
                    .orElseThrow();
            terminal.paragraph(
                    Style.BAD,
                    "Jobs " + first.outcome().word() + " with " + table.label(row) + " on " + runs.size() + " of "
                            + Units.count(row.runs().size(), "seed") + ": " + first.reason());
        }
        if (troubled.size() > TROUBLES_SHOWN) {
            terminal.line(Style.BAD.of("Jobs also failed or stalled in "
                    + Units.count(troubled.size() - TROUBLES_SHOWN, "more combination") + "."));
        }
        if (!troubled.isEmpty()) {
            terminal.line();
        }
    }

    void figures() {
        List<String> keys = table.keys().subList(firstKey, table.keys().size());
        TextTable text =
                new TextTable(keys.size(), cells(keys, verdict.objective().label(), "change", columns, Metric::label));
        for (Row row : table.rows()) {
            text.add(style(row), figures(names(row), row, verdict.objective(), columns));
        }
        terminal.table(text);
        if (table.by() != null) {
            terminal.line();
            parts(keys, table.by());
        }
    }

    private void parts(List<String> keys, Breakdown by) {
        List<Metric> shown = List.of(Metric.P95_JOB_MS, Metric.LOCAL_SHARE, Metric.MEAN_SLOWDOWN);
        List<String> heading = plus(keys, by.column());
        TextTable text = new TextTable(
                heading.size(), cells(heading, Metric.MEAN_JOB_MS.label(), "change", shown, Metric::label));
        for (Row row : table.rows()) {
            row.parts(by)
                    .forEach(
                            (name, part) -> text.add(figures(plus(names(row), name), part, Metric.MEAN_JOB_MS, shown)));
        }
        terminal.table(text);
    }

    void legend() {
        Row row = table.rows().get(0);
        int seeds = row.runs().size();
        String meaning = row.spread().isOfRealRun()
                ? "in brackets, the range in which a real run should fall"
                : "± is the 95% interval";
        terminal.paragraph(
                Style.FAINT,
                (seeds == 1 ? "One seed." : "Means of " + seeds + " seeds; " + meaning + ".")
                        + " Changes are paired with the unchanged input.");
    }

    void verdict() {
        terminal.line();
        terminal.paragraph(Style.PLAIN, verdict.text());
    }

    private List<String> names(Row row) {
        return row.values().subList(firstKey, row.values().size());
    }

    private Style style(Row row) {
        Row winner = verdict.winner();
        if (!row.isHealthy()) {
            return Style.BAD;
        }
        return winner != null && winner.values().equals(row.values()) ? Style.GOOD : Style.PLAIN;
    }

    private static List<String> figures(List<String> names, Row row, Metric main, List<Metric> others) {
        Estimate estimate = row.estimate(main);
        String value = main.format(estimate.mean())
                + (row.spread().isOfRealRun() ? range(estimate, main::format) : margin(estimate, main::format));
        return cells(names, value, change(row, main), others, metric -> metric.format(row.mean(metric)));
    }

    private static String change(Row row, Metric metric) {
        if (!row.isHealthy()) {
            return row.mean(Metric.FAILED_JOBS) > 0 ? "jobs failed" : "jobs stalled";
        } else if (row.isBaseline()) {
            return "unchanged";
        }
        Estimate change = row.change(metric);
        return Units.change(change.mean())
                + (row.spread().isOfRealRun() ? range(change, Units::change) : margin(change, Units::share));
    }

    /** What a log leaves open is often lopsided, so both ends are shown. */
    private static String range(Estimate estimate, DoubleFunction<String> format) {
        return estimate.hasInterval()
                ? " (" + format.apply(estimate.low()) + " to " + format.apply(estimate.high()) + ")"
                : "";
    }

    /** An interval may be cut off at one end, so this takes the wider side. */
    private static String margin(Estimate estimate, DoubleFunction<String> format) {
        double margin = Math.max(estimate.high() - estimate.mean(), estimate.mean() - estimate.low());
        return Double.isFinite(margin) ? " ± " + format.apply(margin) : "";
    }

    private static List<String> cells(
            List<String> names, String value, String change, List<Metric> others, Function<Metric, String> cell) {
        List<String> cells = new ArrayList<>(names);
        Collections.addAll(cells, value, change);
        others.forEach(metric -> cells.add(cell.apply(metric)));
        return cells;
    }

    private static List<String> plus(List<String> names, String last) {
        return Stream.concat(names.stream(), Stream.of(last)).toList();
    }
}
