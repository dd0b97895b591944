package loiter.cli;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loiter.cli.files.OnInterrupt;
import loiter.cli.files.ResultFolder;
import loiter.cli.terminal.RunCounter;
import loiter.cli.terminal.Terminal;
import loiter.experiment.Basis;
import loiter.experiment.Journal;
import loiter.experiment.Options;
import loiter.experiment.Result;
import loiter.experiment.ResultFiles;
import loiter.experiment.Row;
import loiter.experiment.Runner;
import loiter.input.Input;
import loiter.metrics.Json;
import loiter.metrics.Units;
import loiter.report.ExperimentReport;
import loiter.report.Origin;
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

    abstract void show(R result, Terminal terminal);

    @Override
    final void run(Invocation invocation) {
        List<Input> inputs = inputOptions.open(files(), Input::open, invocation.err());
        Runner runner = invocation.runners().create(threads, inputOptions.jars.files);
        R result = out == null ? conduct(inputs, runner, invocation) : conductInto(out, inputs, runner, invocation);
        InputOptions.warn(result.warnings(), invocation.err());
        if (json) {
            invocation.out().lines(text(stream -> writeJson(result, inputs, stream)));
        } else {
            TableView.troubles(result.table(), invocation.out());
            bases(result, inputs).forEach(basis -> BasisView.print(basis, invocation.out()));
            show(result, invocation.out());
        }
    }

    /** One for each input that comes from a log. */
    private static List<Basis> bases(Result result, List<Input> inputs) {
        List<Row> rows = inputs.size() == 1 ? result.table().rows() : List.of();
        return inputs.stream().flatMap(input -> Basis.of(input, rows).stream()).toList();
    }

    private static void writeJson(Result result, List<Input> inputs, OutputStream stream) {
        Json.writeObject(stream, object -> {
            ResultFiles.writeFields(result, object);
            Json.writeTexts(
                    object,
                    "basis",
                    bases(result, inputs).stream()
                            .flatMap(basis -> basis.lines().stream())
                            .toList());
            Json.writeTexts(
                    object,
                    "ignored",
                    inputs.stream()
                            .flatMap(input -> input.ignoredKeys().stream())
                            .distinct()
                            .toList());
        });
    }

    private R conduct(List<Input> inputs, Runner runner, Invocation invocation) {
        Terminal err = invocation.err();
        String stopped = out == null
                ? "Stopped. With --out, finished runs would be kept."
                : "Stopped. The same command carries on from the runs that finished.";
        try (RunCounter counter = new RunCounter(err);
                OnInterrupt ignored = new OnInterrupt(() -> err.line(stopped))) {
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
            writeJson(result, inputs, folder.create("summary.json"));
            List<Origin.Source> sources =
                    inputs.stream().map(Origin.Source::new).toList();
            for (int i = 0; i < inputs.size(); i++) {
                folder.write(scenarioFiles.get(i), sources.get(i).yaml());
            }
            new ExperimentReport(result)
                    .write(
                            folder.create(REPORT_FILE),
                            bases(result, inputs),
                            Provenance.origin(invocation.args(), sources));
            folder.write(Provenance.FILE, Provenance.text(invocation.args()));
            folder.commit();
            journal.delete();
            return result;
        }
    }
}
