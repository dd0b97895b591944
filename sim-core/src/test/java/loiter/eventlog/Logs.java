package loiter.eventlog;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import loiter.Typed;
import loiter.eventlog.write.EventLogWriter;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.scenario.Recorded;
import loiter.simulation.Simulation;

/** Logs for tests: recorded ones, and those that the simulator writes. */
final class Logs {
    private Logs() {}

    static Path resource(String name) {
        try {
            return Path.of(requireNonNull(Logs.class.getResource(name), name).toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    static String text(String name) throws IOException {
        try (InputStream in = Codec.decode(name, Files.newInputStream(resource(name)))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    static Path save(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        try (OutputStream out = Codec.encode(file.toString(), Files.newOutputStream(file))) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    /** Runs a scenario, and logs the run. */
    static Path record(Path file, Input input) throws IOException {
        try (EventLogWriter writer = new EventLogWriter(input.scenario(), Files.newOutputStream(file))) {
            Simulation.run(input.scenario(), writer);
        }
        return file;
    }

    static Summary run(Input input, String... settings) {
        Summarizer summarizer = new Summarizer();
        Simulation.run(Typed.with(input, settings).scenario(), summarizer);
        return summarizer.summary();
    }

    static double makespan(Input input, String... settings) {
        return run(input, settings).get(Metric.MAKESPAN_MS);
    }

    static Recorded recorded(Input input) {
        return requireNonNull(input.scenario().recorded());
    }
}
