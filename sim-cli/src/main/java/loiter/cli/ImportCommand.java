package loiter.cli;

import java.nio.file.Path;
import java.util.List;
import loiter.cli.files.SignedFile;
import loiter.experiment.Basis;
import loiter.input.Input;
import loiter.scenario.InputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Turn an event log into a scenario that you can edit.",
        footer = {"%nExample:", "  loiter import application_1700000000000_0042.zstd -o nightly.yaml"})
final class ImportCommand extends Subcommand {
    @Parameters(paramLabel = "LOG", description = "A Spark event log: a file, an archive or a rolling folder.")
    Path log = Path.of("");

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE.yaml",
            order = 0,
            description = "Write the scenario there (default: standard output).")
    @Nullable
    Path file;

    @Mixin
    InputOptions inputOptions = new InputOptions();

    @Override
    void run(Invocation invocation) {
        if (Input.isScenario(log)) {
            throw new InputException(log.toString(), "is a scenario already; import takes a Spark event log");
        } else if (file == null) {
            invocation.out().lines(yaml(invocation));
        } else if (!Input.isScenario(file)) {
            throw new InputException(
                    file.toString(), "-o needs a name that ends in .yaml, or it would be read as an event log");
        } else {
            new SignedFile(file).write(yaml(invocation));
        }
    }

    private String yaml(Invocation invocation) {
        return Basis.standalone(inputOptions
                .openFinal(List.of(log), Input::importLog, invocation.err())
                .get(0));
    }
}
