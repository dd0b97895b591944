package loiter.explain;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import loiter.Typed;
import loiter.experiment.Runner;
import loiter.input.Input;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.simulation.Simulation;

/** A run and its explanation, before any trial. */
record Explained(Input input, Summary summary, Explanation explanation) {
    static Input input(String yaml, String... settings) {
        return Typed.with(Input.parse("test", yaml), settings);
    }

    static String resource(String name) {
        try (InputStream stream = Explained.class.getResourceAsStream(name + ".yaml")) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Explained run(String yaml, String... settings) {
        Input input = input(yaml, settings);
        Summarizer summarizer = new Summarizer();
        Evidence evidence = new Evidence(input.scenario());
        Simulation.run(input.scenario(), summarizer, evidence);
        return new Explained(input, summarizer.summary(), Explanation.of(input, evidence, summarizer.summary()));
    }

    Explanation tried() {
        return Trials.run(explanation, input, Runner.threads(1));
    }
}
