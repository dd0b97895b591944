package loiter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import loiter.experiment.Shell;
import loiter.report.Origin;

/** What made a result: the version, and the command less the options that cannot change a result. */
final class Provenance {
    static final String FILE = "command.txt";

    private Provenance() {}

    static String loiterVersion() {
        try (InputStream stream = requireNonNull(Provenance.class.getResourceAsStream("version.txt"))) {
            return new String(stream.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read Loiter's version", e);
        }
    }

    /** Tells apart two builds of one version, whose results may differ. */
    static String build() {
        URL code = Provenance.class.getProtectionDomain().getCodeSource().getLocation();
        return loiterVersion() + " " + new File(URI.create(code.toString())).lastModified();
    }

    /** Quoted for a POSIX shell. */
    static String command(List<String> args) {
        // Of all the commands only run does less under --json: it leaves the findings untried.
        Set<String> withoutEffect =
                args.get(0).equals("run") ? Set.of("--out", "--threads") : Set.of("--out", "--threads", "--json");
        StringBuilder command = new StringBuilder("loiter");
        for (Iterator<String> words = args.iterator(); words.hasNext(); ) {
            String word = words.next();
            if (!withoutEffect.contains(word.split("=", 2)[0])) {
                command.append(' ').append(Shell.quote(word));
            } else if (word.equals("--out") || word.equals("--threads")) {
                words.next();
            }
        }
        return command.toString();
    }

    static Origin origin(List<String> args, List<Origin.Source> sources) {
        return new Origin(command(args), loiterVersion(), sources);
    }

    static String text(List<String> args) {
        return "# Loiter " + loiterVersion() + "\n" + command(args) + "\n";
    }
}
