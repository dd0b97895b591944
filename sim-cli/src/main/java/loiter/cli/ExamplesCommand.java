package loiter.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import loiter.scenario.InputException;
import loiter.scenario.Spelling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "examples",
        description = "List the bundled scenarios, or print one.",
        footer = {"%nExample:", "  loiter examples hot-host > hot-host.yaml"})
final class ExamplesCommand extends Subcommand {
    private static final String EXTENSION = ".yaml";

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "The scenario to print.")
    @Nullable
    String name;

    @Override
    void run(Invocation invocation) {
        Map<String, String> examples = bundled();
        if (name == null) {
            examples.replaceAll((example, yaml) -> question(yaml));
            invocation.out().definitions(examples);
            return;
        }
        String yaml = examples.get(name.endsWith(EXTENSION) ? withoutExtension(name) : name);
        if (yaml == null) {
            throw new InputException(
                    "examples", "there is none called '" + name + "'" + Spelling.suggestion(name, examples.keySet()));
        }
        invocation.out().lines(yaml);
    }

    /** The first sentence of the comment that opens a scenario. */
    private static String question(String yaml) {
        String comment = yaml.lines()
                .takeWhile(line -> line.startsWith("#"))
                .map(line -> line.substring(1).strip())
                .collect(Collectors.joining(" "));
        return comment.contains("?") ? comment.substring(0, comment.indexOf('?') + 1) : comment;
    }

    /** The text of each example, by name. */
    private static Map<String, String> bundled() {
        URI folder = URI.create(requireNonNull(ExamplesCommand.class.getResource("/loiter/examples"))
                .toString());
        try (FileSystem jar = folder.getScheme().equals("jar") ? FileSystems.newFileSystem(folder, Map.of()) : null) {
            return read(jar == null ? Path.of(folder) : jar.getPath("/loiter/examples"));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the bundled examples", e);
        }
    }

    private static Map<String, String> read(Path folder) throws IOException {
        Map<String, String> examples = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(EXTENSION)).toList()) {
                examples.put(withoutExtension(folder.relativize(file).toString()), Files.readString(file));
            }
        }
        return examples;
    }

    private static String withoutExtension(String file) {
        return file.substring(0, file.length() - EXTENSION.length());
    }
}
