package loiter;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loiter.event.Listener;
import loiter.experiment.Axis;
import loiter.experiment.Compare;
import loiter.experiment.Goal;
import loiter.experiment.Options;
import loiter.experiment.Sweep;
import loiter.experiment.Tune;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.registry.Policies;
import loiter.scenario.InputException;
import loiter.simulation.Simulation;

/**
 * The library's front door: an input, and what the commands can do with it. Immutable.
 *
 * <p>Keys and values are spelled as on the command line, and wrong ones throw {@link InputException}.
 */
public final class Loiter {
    private final Input input;
    private final Options options;

    private Loiter(Input input, Options options) {
        this.input = input;
        this.options = options;
    }

    /** Opens a scenario file or a Spark event log. */
    public static Loiter open(Path file) {
        return new Loiter(Input.open(file), Options.defaults());
    }

    /** Reads a scenario from its text. */
    public static Loiter parse(String yaml) {
        return new Loiter(Input.parse("scenario.yaml", yaml), Options.defaults());
    }

    /** Overrides a {@code spark.*} key or a scenario path, such as {@code seed} or {@code cluster.racks}. */
    public Loiter with(String key, String value) {
        return new Loiter(input.with(List.of(new Setting(key, value))), options);
    }

    public Loiter with(Options otherOptions) {
        return new Loiter(input, otherOptions);
    }

    /** The resolved scenario, with its warnings and the Spark keys that are not modelled. */
    public Input input() {
        return input;
    }

    /** Simulates once, on this thread. */
    public Summary run(Listener... listeners) {
        if (!input.ineffectiveSettings().isEmpty()) {
            throw new InputException(input.ineffectiveSettings());
        }
        Summarizer summarizer = new Summarizer(options.by());
        Simulation.run(
                input.scenario(),
                Stream.concat(Stream.of(summarizer), Stream.of(listeners)).toArray(Listener[]::new));
        return summarizer.summary();
    }

    /** Runs every combination of the axes, each written as for {@code --vary}. */
    public Sweep sweep(String... axes) {
        return Sweep.run(input, axes(axes), options);
    }

    /** Runs under each of these policies, or under all if none is named. */
    public Compare compare(String... policies) {
        return Compare.run(List.of(input), policies.length == 0 ? Policies.names() : List.of(policies), options);
    }

    /** Searches the axes, or the three locality waits if there are none. */
    public Tune tune(Goal goal, String... axes) {
        return Tune.run(input, goal, axes(axes), options);
    }

    private static List<Axis> axes(String[] axes) {
        return Stream.of(axes).map(Axis::parse).toList();
    }
}
