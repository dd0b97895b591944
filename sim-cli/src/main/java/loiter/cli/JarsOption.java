package loiter.cli;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import loiter.policy.PolicyProvider;
import loiter.policy.builtin.BuiltIn;
import loiter.registry.Policies;
import loiter.scenario.InputException;
import picocli.CommandLine.Option;

/** Jars that hold more policies. */
final class JarsOption {
    @Option(
            names = "--jars",
            paramLabel = "FILE",
            split = ",",
            order = 40,
            description = "Jars that hold more policies.")
    List<Path> files = new ArrayList<>();

    /** Puts the jars where {@code ServiceLoader} looks, for this thread and those that it starts. */
    void load() {
        if (!files.isEmpty()) {
            Thread thread = Thread.currentThread();
            URL[] urls = files.stream().map(JarsOption::url).toArray(URL[]::new);
            thread.setContextClassLoader(new URLClassLoader(urls, thread.getContextClassLoader()));
            if (Policies.all().size() == BuiltIn.all().size()) {
                throw new InputException(
                        "--jars",
                        "no policy is named in META-INF/services/" + PolicyProvider.class.getName() + " there");
            }
        }
    }

    /** A class loader passes over a file that it cannot read in silence. */
    private static URL url(Path file) {
        try {
            new JarFile(file.toFile()).close();
            return file.toUri().toURL();
        } catch (IOException e) {
            throw new InputException("--jars", file + (Files.exists(file) ? " is not a jar" : " does not exist"));
        }
    }
}
