package loiter.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loiter.cli.terminal.Terminal;
import loiter.scenario.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;

/** Picks the command that the arguments name, runs it and gives its exit status. */
@Command(
        name = "loiter",
        synopsisSubcommandLabel = "COMMAND",
        description = "Simulates a cluster that schedules as Apache Spark does, from a scenario or an event log.",
        footer = {
            "%nExample:",
            "  loiter examples hot-host > hot-host.yaml",
            "  loiter sweep hot-host.yaml --vary spark.locality.wait=0,1s,3s,10s",
            "%n'loiter COMMAND --help' describes a command."
        })
public final class Main extends Subcommand {
    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Print the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        // No option takes a date or a database, and picocli would load the classes for both.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.exit(execute(args, Runners.LOCAL));
    }

    /** Runs a command on this process's streams, with an experiment's runs wherever the caller wants them. */
    public static int execute(String[] args, Runners runners) {
        return execute(new Invocation(List.of(args), Terminal.standardOutput(), Terminal.standardError(), runners));
    }

    static int execute(Invocation invocation) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try {
            List<String> args = new ArrayList<>(invocation.args());
            if (args.indexOf("help") == 0) {
                args.set(0, "--help");
            }
            List<CommandLine> path =
                    commandLine(args).parseArgs(args.toArray(String[]::new)).asCommandLineList();
            CommandLine command = path.get(path.size() - 1);
            if (path.get(0).isUsageHelpRequested() || command.isUsageHelpRequested()) {
                invocation.out().lines(usage(command));
            } else if (path.get(0).isVersionHelpRequested()) {
                invocation.out().line("Loiter " + Provenance.loiterVersion());
            } else {
                command.<Subcommand>getCommand().run(invocation);
            }
            return 0;
        } catch (RuntimeException | Error failure) {
            return Failures.report(failure, invocation.err());
        } finally {
            Thread.currentThread().setContextClassLoader(loader);
        }
    }

    /** Describing a command to picocli is slow, so the others are left out when the arguments start with one. */
    static CommandLine commandLine(List<String> args) {
        Map<String, Subcommand> commands = new LinkedHashMap<>();
        commands.put("run", new RunCommand());
        commands.put("sweep", new SweepCommand());
        commands.put("compare", new CompareCommand());
        commands.put("tune", new TuneCommand());
        commands.put("import", new ImportCommand());
        commands.put("validate", new ValidateCommand());
        commands.put("examples", new ExamplesCommand());
        commands.put("policies", new PoliciesCommand());
        if (!args.isEmpty() && commands.containsKey(args.get(0))) {
            commands.keySet().retainAll(args.subList(0, 1));
        }
        CommandLine commandLine = new CommandLine(new Main());
        // A method reference into picocli would keep its largest class out of the JVM's shared archive.
        for (Map.Entry<String, Subcommand> command : commands.entrySet()) {
            commandLine.addSubcommand(command.getKey(), command.getValue());
        }
        return commandLine
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(Terminal.COLUMNS)
                .setUsageHelpLongOptionsMaxWidth(28);
    }

    /** Shows "--out DIR", though "--out=DIR" works too. */
    private static String usage(CommandLine command) {
        return command.setSeparator(" ").getUsageMessage(Ansi.OFF);
    }

    @Override
    void run(Invocation invocation) {
        invocation.err().lines(usage(commandLine(List.of())));
        throw new InputException("loiter", "name a command");
    }
}
