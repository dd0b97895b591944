package loiter.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command whose fields picocli has filled in. It succeeds by returning; {@link Failures} explains what it throws. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 99,
            description = "Print this help.")
    boolean help;

    abstract void run(Invocation invocation);
}
