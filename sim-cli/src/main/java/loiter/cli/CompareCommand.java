package loiter.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import loiter.cli.terminal.Style;
import loiter.cli.terminal.Terminal;
import loiter.cli.terminal.TextTable;
import loiter.experiment.Compare;
import loiter.experiment.Options;
import loiter.experiment.Row;
import loiter.experiment.Table;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Units;
import loiter.registry.Policies;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Run the same workloads under several scheduling policies.",
        footer = {"%nExample:", "  loiter compare hot-host.yaml --policies delay,no-delay,adaptive"})
final class CompareCommand extends ExperimentCommand<Compare> {
    private static final List<Metric> COLUMNS =
            List.of(Metric.P99_JOB_MS, Metric.LOCAL_SHARE, Metric.MAX_SLOWDOWN, Metric.COST);

    @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--policies",
            paramLabel = "NAME",
            split = ",",
            order = 0,
            description = "The policies to compare (default: all).")
    List<String> policies = new ArrayList<>();

    @Override
    List<Path> files() {
        return files;
    }

    @Override
    Compare experiment(List<Input> inputs, Options options) {
        List<String> names = policies.stream().map(String::strip).toList();
        return Compare.run(inputs, names.isEmpty() ? Policies.names() : names, options);
    }

    @Override
    void show(Compare compare, Terminal terminal) {
        TableView whole = new TableView(compare.table(), compare.verdicts().get(0), COLUMNS, terminal);
        List<String> scenarios = compare.scenarios();
        for (int i = 0; i < scenarios.size(); i++) {
            Table table = new Table(compare.table().keys(), compare.rows(scenarios.get(i)), by);
            TableView view = new TableView(table, compare.verdicts().get(i), COLUMNS, terminal);
            terminal.line(Style.BOLD.of(scenarios.get(i)));
            view.withoutFirstKey().figures();
            view.verdict();
            terminal.line();
        }
        if (scenarios.size() > 1) {
            overall(compare, terminal);
        }
        whole.legend();
        terminal.paragraph(
                Style.FAINT,
                Compare.FREE_REMOTE
                        + " is no policy: it is no-delay with free remote reads, which bounds what locality can gain.");
    }

    private static void overall(Compare compare, Terminal terminal) {
        TextTable table = new TextTable(1, List.of("policy", Metric.MEAN_JOB_MS.label(), Metric.P99_JOB_MS.label()));
        for (Row row : compare.rows(compare.scenarios().get(0))) {
            String policy = row.values().get(1);
            table.add(List.of(
                    policy,
                    Units.change(compare.overall(policy, Metric.MEAN_JOB_MS) - 1),
                    Units.change(compare.overall(policy, Metric.P99_JOB_MS) - 1)));
        }
        terminal.line(Style.BOLD.of("Change over all the inputs (geometric mean)"));
        terminal.table(table);
        terminal.line();
    }
}
