package loiter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import loiter.cli.terminal.Terminal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a command did. */
public record Cli(int status, String out, String err) {
    /** One host holds all the data, so the wait matters, and the seed does too. */
    public static final String SCENARIO = """
            name: small
            cluster: {racks: 2, hostsPerRack: 2, cores: 2}
            datasets:
              data: {blocks: 24, hosts: [r0h0], replication: 1}
            rdds:
              lines: {read: data, compute: {uniform: [1s, 2s]}}
            jobs:
              - {name: first, rdd: lines}
              - {name: second, rdd: lines, after: first}
            """;

    /** Runs the command in this process. */
    public static Cli loiter(Object... args) {
        return loiterOn(Runners.LOCAL, args);
    }

    static Cli loiterOn(Runners runners, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.execute(new Invocation(
                Arrays.stream(args).map(String::valueOf).toList(),
                new Terminal(out, false, Map.of()),
                new Terminal(err, false, Map.of()),
                runners));
        return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs a script in a shell, and so in processes of its own. */
    static Cli shell(Path folder, String script) throws IOException, InterruptedException {
        Path out = Files.createTempFile("loiter", ".out");
        Path err = Files.createTempFile("loiter", ".err");
        try {
            Files.writeString(folder.resolve(".script"), script);
            ProcessBuilder builder = new ProcessBuilder("sh", "-e", ".script")
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().remove("JAVA_OPTS");
            Process process = builder.start();
            process.getOutputStream().close();
            return new Cli(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** The text of every file in a folder, by name. */
    public static Map<String, String> contents(Path folder) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(folder.relativize(file).toString(), Files.readString(file));
            }
        }
        return contents;
    }

    public Cli succeeds() {
        assertThat(status).as(err).isZero();
        return this;
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(succeeds().out);
    }

    /** Exit status 2, with these words in the message, no stack trace and no result. */
    public void isRefused(String... words) {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(err).contains(words).doesNotContain("Exception");
        assertThat(out).isEmpty();
    }
}
