package loiter.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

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

    /** A file for the scenario, below the module's build folder. */
    static String scenarioFile(String yaml) throws IOException {
        return Files.writeString(Path.of("sim-bench/target/scenario.yaml"), yaml)
                .toString();
    }
}
