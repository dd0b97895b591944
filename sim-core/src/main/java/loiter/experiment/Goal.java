package loiter.experiment;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import loiter.metrics.Metric;
import loiter.scenario.InputException;
import loiter.scenario.Spelling;

/** What tuning looks for: the best value of one metric, among the settings that meet every requirement. */
public record Goal(Metric objective, List<Requirement> requirements) {
    public static final Goal FASTEST_JOBS = new Goal(Metric.MEAN_JOB_MS, List.of());

    /** Reads the values of {@code --objective} and {@code --require}. */
    public static Goal parse(String objective, List<String> requirements) {
        return new Goal(
                metric("--objective", objective),
                requirements.stream().map(Requirement::parse).toList());
    }

    static Metric metric(String option, String name) {
        List<String> columns =
                Arrays.stream(Metric.values()).map(Metric::column).toList();
        return Metric.named(name.strip())
                .or(() -> Metric.named(name.strip() + "_ms"))
                .orElseThrow(() -> {
                    String suggestion = Spelling.suggestion(name, columns);
                    String hint = suggestion.isEmpty() ? "; the metrics are " + String.join(", ", columns) : suggestion;
                    return new InputException(option, "'" + name + "' is no metric" + hint);
                });
    }

    /** Whether the row finishes its jobs and meets every requirement. */
    public boolean allows(Row row) {
        return row.isFitToWin(objective) && shortfall(row) == 0;
    }

    double shortfall(Row row) {
        return requirements.stream()
                .mapToDouble(limit -> limit.shortfall(row.mean(limit.metric())))
                .sum();
    }

    double leastShortfall(Row row) {
        return requirements.stream()
                .mapToDouble(limit -> limit.leastShortfall(row))
                .sum();
    }

    List<Metric> metrics() {
        return Stream.concat(Stream.of(objective), requirements.stream().map(Requirement::metric))
                .toList();
    }
}
