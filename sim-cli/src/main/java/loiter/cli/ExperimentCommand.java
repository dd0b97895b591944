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
        Answer<R> answer =
                out == null ? conduct(inputs, runner, invocation) : conductInto(out, inputs, runner, invocation);
        InputOptions.warn(answer.result().warnings(), invocation.err());
        if (json) {
            invocation.out().lines(text(answer::writeJson));
        } else {
            TableView.troubles(answer.result().table(), invocation.out());
            answer.bases().forEach(basis -> BasisView.print(basis, invocation.out()));
            show(answer.result(), invocation.out());
        }
    }

    /** A result, with a basis for each input that comes from a log. */
    private record Answer<R extends Result>(List<Input> inputs, R result, List<Basis> bases) {
        static <R extends Result> Answer<R> of(List<Input> inputs, R result) {
            List<Row> rows = inputs.size() == 1 ? result.table().rows() : List.of();
            Stream<Basis> bases = inputs.stream().flatMap(input -> Basis.of(input, rows).stream());
            return new Answer<>(inputs, result, bases.toList());
        }

        void writeJson(OutputStream stream) {
            Stream<String> basis = bases.stream().flatMap(each -> each.lines().stream());
            Stream<String> ignored = inputs.stream().flatMap(input -> input.ignoredKeys().stream());
            Json.writeObject(stream, object -> {
                ResultFiles.writeFields(result, object);
                Json.writeTexts(object, "basis", basis.toList());
                Json.writeTexts(object, "ignored", ignored.distinct().toList());
            });
        }
    }

    private Answer<R> conduct(List<Input> inputs, Runner runner, Invocation invocation) {
        Terminal err = invocation.err();
        String stopped = out == null
                ? "Stopped. With --out, finished runs would be kept."
                : "Stopped. The same command carries on from the runs that finished.";
        try (RunCounter counter = new RunCounter(err);
                OnInterrupt ignored = new OnInterrupt(() -> err.line(stopped))) {
            return Answer.of(inputs, experiment(inputs, new Options(seeds, by, runner, counter::show)));
        }
    }

    private Answer<R> conductInto(Path path, List<Input> inputs, Runner runner, Invocation invocation) {
        List<String> scenarioFiles = inputs.size() == 1
                ? List.of(SCENARIO_FILE)
                : stems(files()).stream()
                        .map(stem -> "scenario-" + stem + ".yaml")
                        .toList();
        List<String> names =
                Stream.concat(FILES.stream(), scenarioFiles.stream()).toList();
        try (ResultFolder folder = ResultFolder.open(path, names)) {
            Journal journal = Journal.open(folder.journal(), Provenance.build(), inputOptions.jars.files, runner);
            Answer<R> answer = conduct(inputs, journal, invocation);
            R result = answer.result();
            if (journal.reused() > 0) {
                invocation.err().line("Carried on from " + Units.count(journal.reused(), "finished run") + ".");
            }
            ResultFiles.writeRuns(result.table(), folder.create("runs.csv"));
            ResultFiles.writeSummary(result.table(), folder.create("summary.csv"));
            ResultFiles.writeDifferences(result.table(), folder.create("differences.csv"));
            ResultFiles.writeBreakdown(result.table(), folder.create("breakdown.csv"));
            answer.writeJson(folder.create("summary.json"));
            List<Origin.Source> sources =
                    inputs.stream().map(Origin.Source::new).toList();
            for (int i = 0; i < inputs.size(); i++) {
                folder.write(scenarioFiles.get(i), sources.get(i).yaml());
            }
            new ExperimentReport(result)
                    .write(folder.create(REPORT_FILE), answer.bases(), Provenance.origin(invocation.args(), sources));
            folder.write(Provenance.FILE, Provenance.text(invocation.args()));
            folder.commit();
            journal.delete();
            return answer;
        }
    }
}
