package loiter.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loiter.cli.files.ResultFolder;
import loiter.cli.terminal.RunCounter;
import loiter.cli.terminal.Terminal;
import loiter.experiment.Journal;
import loiter.experiment.Options;
import loiter.experiment.Result;
import loiter.experiment.ResultFiles;
import loiter.experiment.Runner;
import loiter.input.Input;
import loiter.metrics.Units;
import loiter.scenario.Problem;
import picocli.CommandLine.Option;

/** The steps that sweep, compare and tune share, from opening the inputs to writing the results. */
abstract class ExperimentCommand<R extends Result> extends SimulatingCommand {
    private static final List<String> FILES = List.of(
            "runs.csv",
            "summary.csv",
            "differences.csv",
            "breakdown.csv",
            "summary.json",
            REPORT_FILE,
            Provenance.FILE);

    @Option(
            names = "--seeds",
            paramLabel = "K",
            converter = Count.class,
            order = 5,
            description = "Seeds for each combination (default: ${DEFAULT-VALUE}).")
    int seeds = Options.DEFAULT_SEEDS;

    abstract List<Path> files();

    abstract R experiment(List<Input> inputs, Options options);

    abstract List<Problem> warnings(R result);

    abstract void show(R result, Terminal terminal);

    @Override
    final void run(Invocation invocation) {
        List<Input> inputs = inputOptions.open(files(), Input::open, invocation.err());
        Runner runner = invocation.runners().create(threads, inputOptions.jars.files);
        R result = out == null ? conduct(inputs, runner, invocation) : conductInto(out, inputs, runner, invocation);
        InputOptions.warn(warnings(result), invocation.err());
        if (json) {
            invocation.out().lines(text(stream -> ResultFiles.writeJson(result, stream)));
        } else {
            show(result, invocation.out());
        }
    }

    private R conduct(List<Input> inputs, Runner runner, Invocation invocation) {
        try (RunCounter counter = new RunCounter(invocation.err())) {
            return experiment(inputs, new Options(seeds, by, runner, counter::show));
        }
    }

    private R conductInto(Path path, List<Input> inputs, Runner runner, Invocation invocation) {
        List<String> scenarioFiles = inputs.size() == 1
                ? List.of(SCENARIO_FILE)
                : stems(files()).stream()
                        .map(stem -> "scenario-" + stem + ".yaml")
                        .toList();
        List<String> names =
                Stream.concat(FILES.stream(), scenarioFiles.stream()).toList();
        try (ResultFolder folder = ResultFolder.open(path, names)) {
            Journal journal = Journal.open(folder.journal(), Provenance.build(), inputOptions.jars.files, runner);
            R result = conduct(inputs, journal, invocation);
            if (journal.reused() > 0) {
                invocation.err().line("Carried on from " + Units.count(journal.reused(), "finished run") + ".");
            }
            ResultFiles.writeRuns(result.table(), folder.create("runs.csv"));
            ResultFiles.writeSummary(result.table(), folder.create("summary.csv"));
            ResultFiles.writeDifferences(result.table(), folder.create("differences.csv"));
            ResultFiles.writeBreakdown(result.table(), folder.create("breakdown.csv"));
            ResultFiles.writeJson(result, folder.create("summary.json"));
            for (int i = 0; i < inputs.size(); i++) {
                folder.write(scenarioFiles.get(i), inputs.get(i).toYaml());
            }
            folder.write(Provenance.FILE, Provenance.text(invocation.args()));
            folder.commit();
            journal.delete();
            return result;
        }
    }
}
