package loiter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import loiter.metrics.Breakdown;
import loiter.scenario.InputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that simulate have in common: their options, and what every result folder holds. */
abstract class SimulatingCommand extends Subcommand {
    static final String SCENARIO_FILE = "scenario.yaml";
    static final String REPORT_FILE = "report.html";

    @Mixin
    InputOptions inputOptions = new InputOptions();

    @Option(
            names = "--by",
            paramLabel = "PART",
            order = 10,
            description = "Also break the job metrics down by name, group, pool, app or size.")
    @Nullable
    Breakdown by;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 11,
            description = "Write the result files and a report there. Without it nothing is written.")
    @Nullable
    Path out;

    @Option(names = "--json", order = 12, description = "Print the result as JSON, alone on standard output.")
    boolean json;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Count.class,
            order = 41,
            description = "Runs at a time (default: one for each core). Results never depend on it.")
    int threads = Runtime.getRuntime().availableProcessors();

    /** What the writer puts on a stream. */
    static String text(Consumer<OutputStream> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        writer.accept(bytes);
        return bytes.toString(UTF_8);
    }

    /** The files' names less their extensions, which name what is written for each and so have to differ. */
    static List<String> stems(List<Path> files) {
        List<String> stems = new ArrayList<>();
        Map<String, Path> taken = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Path file : files) {
            String stem = String.valueOf(file.toAbsolutePath().normalize().getFileName())
                    .replaceFirst("(?<=[^.])\\.[^.]*$", "");
            Path other = taken.put(stem, file);
            if (other != null) {
                throw new InputException(
                        "--out", other + " and " + file + " would both be saved as '" + stem + "'; rename one");
            }
            stems.add(stem);
        }
        return stems;
    }
}
