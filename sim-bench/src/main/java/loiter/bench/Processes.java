package loiter.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs commands from the checkout's root, as a user would. */
final class Processes {
    private Processes() {}

    /** Returns what the command prints. */
    static String run(String javaOptions, String... command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_OPTS", javaOptions);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " exited with " + process.exitValue());
        }
        return output;
    }

    /** Runs one of Loiter's commands on a scenario. */
    static String loiter(String heap, String command, String yaml, String... options)
            throws IOException, InterruptedException {
        Path file = Files.writeString(Path.of("sim-bench/target/scenario.yaml"), yaml);
        Stream<String> start = Stream.of("./loiter", command, file.toString());
        return run("-Xmx" + heap, Stream.concat(start, Stream.of(options)).toArray(String[]::new));
    }
}
