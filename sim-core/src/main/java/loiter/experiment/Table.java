package loiter.experiment;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.metrics.Breakdown;
import loiter.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an experiment.
 *
 * @param keys what tells the rows apart: the varied keys, or {@code scenario} and {@code policy}
 * @param by the breakdown that was asked for
 */
public record Table(
        List<String> keys, List<Row> rows, @Nullable Breakdown by) {

    /** The row with these values, as they were typed. */
    public Row row(String... values) {
        return rows.stream()
                .filter(row -> row.values().equals(List.of(values)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No row has the values " + List.of(values)));
    }

    /** The metrics that the result files list: all, except a cost where there is no price. */
    public List<Metric> metrics() {
        boolean priced = rows.stream().anyMatch(row -> !Double.isNaN(row.mean(Metric.COST)));
        return Arrays.stream(Metric.values())
                .filter(metric -> priced || metric != Metric.COST)
                .toList();
    }

    /** A row's settings, as in {@code spark.locality.wait=1s cluster.racks=4}. */
    public String label(Row row) {
        return label(row, key -> true);
    }

    String label(Row row, Predicate<String> isShown) {
        return IntStream.range(0, keys.size())
                .filter(i -> isShown.test(keys.get(i)))
                .mapToObj(i -> keys.get(i) + "=" + row.values().get(i))
                .collect(Collectors.joining(" "));
    }
}
