package loiter.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import loiter.cli.terminal.Style;
import loiter.input.Input;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "validate",
        description = "Check inputs without running them.",
        footer = {"%nExample:", "  loiter validate nightly.yaml --properties-file spark-defaults.conf"})
final class ValidateCommand extends Subcommand {
    @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
    List<Path> files = new ArrayList<>();

    @Mixin
    InputOptions inputOptions = new InputOptions();

    @Override
    void run(Invocation invocation) {
        inputOptions.openFinal(files, Input::open, invocation.err());
        files.forEach(file -> invocation.out().line(Style.PLAIN.of(file + ": "), Style.GOOD.of("valid")));
    }
}
