package loiter.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import loiter.cli.terminal.Terminal;
import loiter.experiment.Axis;
import loiter.experiment.Options;
import loiter.experiment.Sweep;
import loiter.input.Input;
import loiter.metrics.Metric;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sweep",
        description = "Run every combination of some settings, each on several seeds.",
        footer = {"%nExample:", "  loiter sweep hot-host.yaml --vary spark.locality.wait=0,1s,3s,10s --out waits"})
final class SweepCommand extends ExperimentCommand<Sweep> {
    static final String VARY = "A key as for --set, and its values or LOW..HIGH. A:B=1:8,2:4 varies two together.";

    private static final List<Metric> COLUMNS =
            List.of(Metric.P95_JOB_MS, Metric.MAKESPAN_MS, Metric.LOCAL_SHARE, Metric.COST);

    @Parameters(paramLabel = "INPUT", description = InputOptions.INPUT)
    Path file = Path.of("");

    @Option(names = "--vary", paramLabel = "KEY=V1,V2", required = true, order = 0, description = VARY)
    List<String> axes = new ArrayList<>();

    @Override
    List<Path> files() {
        return List.of(file);
    }

    @Override
    Sweep experiment(List<Input> inputs, Options options) {
        return Sweep.run(inputs.get(0), axes.stream().map(Axis::parse).toList(), options);
    }

    @Override
    void show(Sweep sweep, Terminal terminal) {
        TableView view = new TableView(sweep.table(), sweep.verdict(), COLUMNS, terminal);
        view.figures();
        view.legend();
        view.verdict();
    }
}
