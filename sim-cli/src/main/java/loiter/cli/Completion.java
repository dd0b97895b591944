package loiter.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh, when the archive is built. */
public final class Completion {
    private Completion() {}

    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0]), AutoComplete.bash("loiter", Main.commandLine(List.of())));
    }
}
