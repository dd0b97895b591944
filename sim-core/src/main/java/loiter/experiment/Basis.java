package loiter.experiment;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.Recorded;
import org.jspecify.annotations.Nullable;

/**
 * What an answer from an event log rests on. Every such answer opens with it.
 *
 * @param recorded the metrics that the log itself gives
 * @param replayed those of a simulation of the same settings
 */
public record Basis(
        Summary recorded, Summary replayed, List<String> measured, List<String> inferred, List<String> assumed) {

    /** A replay that misses by more than this, and by more than a moment, is a poor guide. */
    private static final double POOR_REPLAY = 0.05;

    private static final double MOMENT_MILLIS = 200;

    /** Empty unless the input comes from a log. It simulates the log once, without the input's settings. */
    public static Optional<Basis> of(Input input) {
        return of(input, List.of());
    }

    /** Also lists what these rows of an experiment assume, such as where the data is on a resized cluster. */
    public static Optional<Basis> of(Input input, List<Row> rows) {
        Recorded recorded = input.scenario().recorded();
        if (recorded == null) {
            return Optional.empty();
        }
        Set<String> assumed = new LinkedHashSet<>(recorded.assumed());
        rows.forEach(row -> assumed.addAll(row.assumed()));
        Input unchanged = input.asRecorded();
        Summary replayed =
                new Run(Setup.of(unchanged, List.of()), unchanged.scenario().seed(), null).simulate();
        Long before = recorded.replayedMillis();
        if (before != null && before.doubleValue() != replayed.get(Metric.MAKESPAN_MS)) {
            // The copy has been changed, and what that does is no error of the replay.
            replayed = Summary.of(Map.of(Metric.MAKESPAN_MS, before.doubleValue()));
        }
        return Optional.of(
                new Basis(summary(recorded), replayed, recorded.measured(), recorded.inferred(), List.copyOf(assumed)));
    }

    /** The input as YAML that answers as it does. One from a log also says how well that was replayed. */
    public static String standalone(Input input) {
        return of(input)
                .map(basis -> Math.round(basis.replayed.get(Metric.MAKESPAN_MS)))
                .map(millis -> input.with(List.of(new Setting("recorded.replayedMillis", millis.toString()))))
                .orElse(input)
                .toYaml();
    }

    /** The log's own metrics, with no simulation; null unless the input comes from a log. */
    public static @Nullable Summary recordedIn(Input input) {
        Recorded recorded = input.scenario().recorded();
        return recorded == null ? null : summary(recorded);
    }

    private static Summary summary(Recorded recorded) {
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        recorded.metrics().forEach((name, value) -> Metric.named(name).ifPresent(m -> values.put(m, (double) value)));
        return Summary.of(values);
    }

    /** The replay's makespan over the recorded one, less 1; 0 if the log has no finished job. */
    public double replayError() {
        double error = replayed.get(Metric.MAKESPAN_MS) / recorded.get(Metric.MAKESPAN_MS) - 1;
        return Double.isFinite(error) ? error : 0;
    }

    /** Recorded against replayed time, in a sentence or two. */
    public String headline() {
        if (!(recorded.get(Metric.MAKESPAN_MS) > 0)) {
            return "The log has no finished job to replay.";
        }
        double miss = Math.abs(replayError());
        boolean isPoor = miss > POOR_REPLAY && miss * recorded.get(Metric.MAKESPAN_MS) > MOMENT_MILLIS;
        return "Recorded " + recorded.format(Metric.MAKESPAN_MS) + ", replayed " + replayed.format(Metric.MAKESPAN_MS)
                + " (" + Units.change(replayError()) + ")."
                + (isPoor ? " Trust no difference below that gap, which is chance or something not modelled." : "");
    }

    /** The headline, then a line each for what was measured, inferred and assumed. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(headline()));
        addLine(lines, "Measured", measured);
        addLine(lines, "Inferred", inferred);
        addLine(lines, "Assumed", assumed);
        return lines;
    }

    private static void addLine(List<String> lines, String label, List<String> phrases) {
        if (!phrases.isEmpty()) {
            lines.add(label + ": " + String.join("; ", phrases) + ".");
        }
    }
}
