package loiter.input;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import loiter.conf.Pool;
import loiter.eventlog.infer.Recording;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import loiter.scenario.format.ScenarioTree;
import loiter.scenario.format.ScenarioWriter;
import loiter.scenario.yaml.Node;
import loiter.scenario.yaml.Place;
import loiter.scenario.yaml.YamlParser;
import org.jspecify.annotations.Nullable;

/** Turns a file into a tree that refers to no other: its base, allocation files and job table are folded in. */
final class Loader {
    private final List<Problem> problems = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();
    private final List<Path> chain = new ArrayList<>();

    private @Nullable Recording recording;

    /** Those that left the files readable. */
    List<Problem> problems() {
        return problems;
    }

    List<Problem> warnings() {
        return warnings;
    }

    ScenarioTree open(Path file) {
        chain.add(file.toAbsolutePath().normalize());
        if (!Input.isScenario(file)) {
            return adopt(Recording.open(file));
        }
        return parse(file.toString(), TextFile.text(file), file);
    }

    ScenarioTree adopt(Recording log) {
        recording = log;
        warnings.addAll(log.warnings());
        return new ScenarioTree(ScenarioWriter.toTree(log.scenario()));
    }

    /** The event log that was opened, as the input or as a base. */
    @Nullable
    Recording recording() {
        return recording;
    }

    /** Paths in the text are taken from the folder of {@code origin}. */
    ScenarioTree parse(String name, String yaml, Path origin) {
        Node document = YamlParser.parse(yaml, new Place(name, 1), problems);
        String stem = name.replaceFirst("(?s).*[/\\\\]", "").replaceFirst("(?i)(?<=.)\\.ya?ml$", "");
        return fold(ScenarioTree.of(document, stem), origin, false).overBase(base -> openBase(base, origin));
    }

    /** Folds in the allocation files and the job table that the tree names. */
    ScenarioTree fold(ScenarioTree tree, Path origin, boolean replacesPools) {
        return tree.withAllocationFiles(path -> readPools(path, origin), replacesPools)
                .withJobTable(path -> SwimTable.read(existing(path, "trace.file", origin)));
    }

    private Optional<List<Pool>> readPools(Node.Scalar path, Path origin) {
        return resolve(path, origin).filter(Files::exists).map(file -> AllocationFile.read(file, warnings));
    }

    private ScenarioTree openBase(Node.Scalar base, Path origin) {
        Path file = existing(base, "base", origin);
        if (chain.contains(file.toAbsolutePath().normalize())) {
            throw new InputException(base.place().problem("base", "'" + base.text() + "' is its own base, in a cycle"));
        }
        if (chain.size() > Limits.BASE_CHAIN) {
            throw new InputException(
                    base.place().problem("base", Limits.exceeded("bases in a chain", Limits.BASE_CHAIN)));
        }
        return open(file);
    }

    private static Path existing(Node.Scalar path, String key, Path origin) {
        Optional<Path> file = resolve(path, origin);
        return file.filter(Files::exists)
                .orElseThrow(() -> new InputException(path.place()
                        .problem(
                                key,
                                "there is no file '" + file.map(Path::toString).orElse(path.text()) + "'")));
    }

    /** Empty for text that is no path on this machine. */
    private static Optional<Path> resolve(Node.Scalar path, Path origin) {
        String text = path.text().strip();
        try {
            return Optional.of(
                    text.startsWith("file:")
                            ? Path.of(URI.create(text.replace(" ", "%20")))
                            : origin.resolveSibling(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
