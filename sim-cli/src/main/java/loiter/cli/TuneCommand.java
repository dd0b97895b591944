package loiter.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import loiter.cli.terminal.Terminal;
import loiter.experiment.Axis;
import loiter.experiment.Goal;
import loiter.experiment.Options;
import loiter.experiment.Requirement;
import loiter.experiment.Tune;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tune",
        description = "Find the best settings, and print their --conf lines.",
        footer = {
            "%nExamples:",
            "  loiter tune hot-host.yaml",
            "  loiter tune hot-host.yaml --vary spark.executor.instances=1..8 \\",
            "      --objective held_core_ms --require 'makespan_ms<=2min'"
        })
final class TuneCommand extends ExperimentCommand<Tune> {
    @Parameters(paramLabel = "INPUT", description = InputOptions.INPUT)
    Path file = Path.of("");

    @Option(
            names = "--objective",
            paramLabel = "METRIC",
            order = 0,
            description = "What to improve (default: ${DEFAULT-VALUE}).")
    String objective = Metric.MEAN_JOB_MS.column();

    @Option(
            names = "--require",
            paramLabel = "'METRIC<=V'",
            order = 1,
            description = "A limit that the settings must keep to. Repeat it for more.")
    List<String> requirements = new ArrayList<>();

    @Option(
            names = "--vary",
            paramLabel = "KEY=V1,V2",
            order = 2,
            description = SweepCommand.VARY + " Default: the three locality waits.")
    List<String> axes = new ArrayList<>();

    @Override
    List<Path> files() {
        return List.of(file);
    }

    @Override
    Tune experiment(List<Input> inputs, Options options) {
        Goal goal = Goal.parse(objective, requirements);
        return Tune.run(inputs.get(0), goal, axes.stream().map(Axis::parse).toList(), options);
    }

    @Override
    void show(Tune tune, Terminal terminal) {
        List<Metric> columns = Stream.concat(
                        tune.goal().requirements().stream().map(Requirement::metric),
                        Stream.of(Metric.MEAN_JOB_MS, Metric.LOCAL_SHARE))
                .toList();
        TableView finalists = new TableView(tune.confirmation(), tune.verdict(), columns, terminal);
        if (!tune.confirmation().rows().isEmpty()) {
            terminal.line("The best of " + Units.count(tune.table().rows().size(), "setting") + ", on fresh seeds:");
            finalists.figures();
            finalists.legend();
        }
        finalists.verdict();
        if (!tune.confLines().isEmpty()) {
            terminal.line();
            tune.confLines().forEach(terminal::line);
        }
    }
}
