package loiter.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import loiter.cli.files.Draft;
import loiter.cli.files.ResultFolder;
import loiter.cli.terminal.Terminal;
import loiter.event.Listener;
import loiter.eventlog.Codec;
import loiter.eventlog.write.EventLogWriter;
import loiter.input.Input;
import loiter.metrics.RunTable;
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

    @Override
    void run(Invocation invocation) {
        checkEventLog();
        List<Input> inputs = inputOptions.openFinal(files, Input::open, invocation.err());
        List<Path> folders = folders();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        List<CompletableFuture<SingleRun>> runs = new ArrayList<>();
        try {
            for (int i = 0; i < inputs.size(); i++) {
                Input input = inputs.get(i);
                Path folder = folders.isEmpty() ? null : folders.get(i);
                runs.add(CompletableFuture.supplyAsync(() -> simulate(input, folder, invocation), pool));
            }
            show(runs.stream().map(CompletableFuture::join).toList(), invocation);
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

    /** A folder for each input, or none. One that is refused stops the command before anything is written. */
    private List<Path> folders() {
        if (out == null) {
            return List.of();
        } else if (files.size() == 1) {
            return List.of(out);
        }
        List<Path> folders = stems(files).stream().map(out::resolve).toList();
        try (ResultFolder parent = ResultFolder.open(out, List.of())) {
            folders.forEach(folder -> ResultFolder.open(folder, FILES).close());
            parent.commit(); // clears the results of a single input, which would pass for these
        }
        return folders;
    }

    private SingleRun simulate(Input input, @Nullable Path path, Invocation invocation) {
        if (path == null) {
            return simulate(input, List.of());
        }
        try (ResultFolder folder = ResultFolder.open(path, FILES)) {
            SingleRun run;
            try (RunTable tasks = RunTable.tasks(folder.create("tasks.csv"));
                    RunTable jobs = RunTable.jobs(folder.create("jobs.csv"));
                    RunTable stages = RunTable.stages(folder.create("stages.csv"));
                    RunTable executors = RunTable.executors(folder.create("executors.csv"))) {
                run = simulate(input, List.of(tasks, jobs, stages, executors));
            }
            run.json().write(folder.create("summary.json"));
            folder.write(SCENARIO_FILE, input.toYaml());
            folder.write(Provenance.FILE, Provenance.text(invocation.args()));
            folder.commit();
            return run;
        }
    }

    private SingleRun simulate(Input input, List<Listener> tables) {
        if (eventLog == null) {
            return SingleRun.of(input, by, tables);
        }
        try (Draft draft = new Draft(eventLog)) {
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

    private void show(List<SingleRun> runs, Invocation invocation) {
        Terminal terminal = invocation.out();
        if (json) {
            List<String> objects =
                    runs.stream().map(run -> text(run.json()::write).strip()).toList();
            terminal.lines(objects.size() == 1 ? objects.get(0) : "[\n" + String.join(",\n", objects) + "\n]");
            return;
        }
        for (int i = 0; i < runs.size(); i++) {
            if (i > 0) {
                terminal.line();
            }
            new RunView(runs.get(i), terminal).print(by);
        }
    }
}
