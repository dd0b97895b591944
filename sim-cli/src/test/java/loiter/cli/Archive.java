package loiter.cli;

import static loiter.cli.Cli.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import loiter.experiment.Shell;

/** The distribution archive that this build made. */
final class Archive {
    private Archive() {}

    /** Returns the folder, which then holds {@code bin}. */
    static Path unpackIn(Path folder) throws IOException, InterruptedException {
        Path home = Files.createDirectories(folder);
        shell(home, "tar --strip-components=1 -xzf " + Shell.quote(System.getProperty("archive")))
                .succeeds();
        return home;
    }
}
