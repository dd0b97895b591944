package loiter.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loiter.cli.files.DraftFile;
import loiter.cli.files.ResultFolder;
import loiter.cli.terminal.RunCounter;
import loiter.cli.terminal.Terminal;
import loiter.event.Listener;
import loiter.eventlog.Codec;
import loiter.eventlog.write.EventLogWriter;
import loiter.experiment.Basis;
import loiter.experiment.Runner;
import loiter.explain.Evidence;
import loiter.explain.Explanation;
import loiter.explain.Finding;
import loiter.explain.Story;
import loiter.explain.Trials;
import loiter.input.Input;
import loiter.metrics.RunTable;
import loiter.report.Account;
import loiter.report.Origin;
import loiter.report.RunReport;
import loiter.scenario.InputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Simulate each input once and explain the result.",
        footer = {"%nExample:", "  loiter run hot-host.yaml --set spark.locality.wait=0 --out no-wait"})
final class RunCommand extends SimulatingCommand {
    private static final List<String> FILES = List.of(
            "tasks.csv",
            "jobs.csv",
            "stages.csv",
            "executors.csv",
            "summary.json",
            REPORT_FILE,
            SCENARIO_FILE,
            Provenance.FILE);

    @Parameters(
            paramLabel = "INPUT",
            arity = "1..*",
            description = InputOptions.INPUT + " With several, --out gets a folder for each.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--event-log",
            paramLabel = "FILE",
            order = 13,
            description =
                    "Also write the run as a Spark event log, to a new file. Its extension picks the compression.")
    @Nullable
    Path eventLog;

    @Option(
            names = "--why",
            paramLabel = "STAGE",
            order = 14,
            description = "Also tell how a stage, given by its id or an RDD's name, waited for locality.")
    @Nullable
    String why;

    @Override
    void run(Invocation invocation) {
        checkEventLog();
        if (why != null && json) {
            throw new InputException("--why", "a story is text, so leave out --json");
        }
        List<Input> inputs = inputOptions.openFinal(files, Input::open, invocation.err());
        show(
                out == null || files.size() == 1
                        ? answerAll(inputs, i -> out, invocation)
                        : answerInFolders(out, inputs, invocation),
                invocation);
    }

    /** A folder that is refused stops the command before anything is written. */
    private List<Answer> answerInFolders(Path parent, List<Input> inputs, Invocation invocation) {
        List<String> names = stems(files);
        List<Path> folders = names.stream().map(parent::resolve).toList();
        try (ResultFolder top = ResultFolder.around(parent, names)) {
            folders.forEach(folder -> ResultFolder.open(folder, FILES).close());
            List<Answer> answers = answerAll(inputs, folders::get, invocation);
            top.commit();
            return answers;
        }
    }

    private List<Answer> answerAll(List<Input> inputs, IntFunction<@Nullable Path> folders, Invocation invocation) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try (RunCounter counter = new RunCounter(invocation.err())) {
            List<CompletableFuture<Answer>> runs = IntStream.range(0, inputs.size())
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> answer(files.get(i), inputs.get(i), folders.apply(i), invocation), pool))
                    .toList();
            List<Answer> answers = new ArrayList<>();
            for (CompletableFuture<Answer> run : runs) {
                counter.show(answers.size(), runs.size());
                answers.add(run.join());
            }
            return answers;
        } finally {
            pool.shutdownNow();
        }
    }

    /** A log has no room for a mark that says who wrote it, so like Spark this replaces none. */
    private void checkEventLog() {
        if (eventLog != null && files.size() > 1) {
            throw new InputException("--event-log", "a log holds one run, so give one input");
        } else if (eventLog != null && Files.exists(eventLog, LinkOption.NOFOLLOW_LINKS)) {
            throw new InputException("--event-log", eventLog + " already exists; move it or choose another name");
        }
    }

    /** A run, with what is to be said about it. JSON alone says nothing, and so gathers no evidence. */
    private record Answer(SingleRun run, @Nullable Account account, List<Story.Chapter> story) {}

    private Answer answer(Path file, Input input, @Nullable Path path, Invocation invocation) {
        if (path == null) {
            return json ? new Answer(simulate(input, List.of()), null, List.of()) : explain(file, input, List.of());
        }
        try (ResultFolder folder = ResultFolder.open(path, FILES)) {
            RunReport report = new RunReport();
            Answer answer;
            try (RunTable tasks = RunTable.tasks(folder.create("tasks.csv"));
                    RunTable jobs = RunTable.jobs(folder.create("jobs.csv"));
                    RunTable stages = RunTable.stages(folder.create("stages.csv"));
                    RunTable executors = RunTable.executors(folder.create("executors.csv"))) {
                List<Listener> listeners = new ArrayList<>(List.of(tasks, jobs, stages, executors));
                listeners.addAll(report.listeners());
                answer = explain(file, input, listeners);
            }
            Origin.Source source = new Origin.Source(input);
            answer.run().json().write(folder.create("summary.json"));
            report.write(
                    folder.create(REPORT_FILE),
                    requireNonNull(answer.account()),
                    Provenance.origin(invocation.args(), List.of(source)));
            folder.write(SCENARIO_FILE, source.yaml());
            folder.write(Provenance.FILE, Provenance.text(invocation.args()));
            folder.commit();
            return answer;
        }
    }

    private Answer explain(Path file, Input input, List<Listener> others) {
        Evidence evidence = new Evidence(input.scenario());
        Story story = why == null ? null : new Story(input.scenario(), why);
        ExecutorCensus executors = new ExecutorCensus();
        List<Listener> listeners = new ArrayList<>(others);
        listeners.addAll(story == null ? List.of(executors, evidence) : List.of(executors, evidence, story));
        SingleRun run = simulate(input, listeners);
        Explanation explanation = Explanation.of(input, evidence, run.summary());
        if (!json && Trials.areQuick(explanation, input.scenario(), run.summary())) {
            explanation = Trials.run(explanation, input, Runner.threads(threads));
        }
        Account account = new Account(
                run.summary(),
                executors.describe(),
                Basis.of(input).orElse(null),
                explanation,
                finding -> trialCommand(file, finding));
        return new Answer(run, account, story == null ? List.of() : story.chapters());
    }

    private String trialCommand(Path file, Finding finding) {
        List<String> words = new ArrayList<>(List.of("sweep", file.toString()));
        words.addAll(inputOptions.arguments());
        Collections.addAll(words, "--vary", finding.variation(), "--seeds", Integer.toString(Trials.SEEDS));
        return Provenance.command(words);
    }

    private SingleRun simulate(Input input, List<Listener> tables) {
        if (eventLog == null) {
            return SingleRun.of(input, by, tables);
        }
        try (DraftFile draft = new DraftFile(eventLog)) {
            SingleRun run;
            try (EventLogWriter log = new EventLogWriter(
                    input.scenario(), Codec.encode(String.valueOf(eventLog.getFileName()), draft.stream()))) {
                run = SingleRun.of(
                        input,
                        by,
                        Stream.concat(tables.stream(), Stream.of(log)).toList());
            }
            draft.publish();
            return run;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + eventLog, e);
        }
    }

    private void show(List<Answer> runs, Invocation invocation) {
        Terminal terminal = invocation.out();
        if (json) {
            List<String> objects = runs.stream()
                    .map(answer -> text(answer.run().json()::write).strip())
                    .toList();
            terminal.lines(objects.size() == 1 ? objects.get(0) : "[\n" + String.join(",\n", objects) + "\n]");
            return;
        }
        for (int i = 0; i < runs.size(); i++) {
            if (i > 0) {
                terminal.line();
            }
            Answer answer = runs.get(i);
            Account account = requireNonNull(answer.account());
            new RunView(answer.run(), terminal).print(account, by);
            ExplanationView.print(answer.story(), terminal);
        }
    }
}
