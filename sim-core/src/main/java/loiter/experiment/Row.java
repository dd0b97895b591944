package loiter.experiment;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import loiter.metrics.Breakdown;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.scenario.Recorded;
import org.jspecify.annotations.Nullable;

/** One combination of settings, and what it gave on each seed. */
public final class Row {
    private final List<String> values;
    private final SortedMap<Long, Summary> runs;
    private final Spread spread;
    private final @Nullable Row unchanged;
    private final List<String> assumed;

    Row(List<String> values, Map<Long, Summary> runs, Spread spread, @Nullable Row unchanged, List<String> assumed) {
        this.assumed = assumed;
        this.values = List.copyOf(values);
        this.runs = Collections.unmodifiableSortedMap(new TreeMap<>(runs));
        this.spread = spread;
        this.unchanged = unchanged;
    }

    /** A value for each of the table's keys, as it was typed. */
    public List<String> values() {
        return values;
    }

    /** The result of each seed. */
    public SortedMap<Long, Summary> runs() {
        return runs;
    }

    public Spread spread() {
        return spread;
    }

    /** For an event log, what had to be assumed to simulate these settings. */
    List<String> assumed() {
        return assumed;
    }

    /** A sentence to follow a comparison with the baseline, if that is not of like with like; else empty. */
    public String caveat() {
        return assumed.contains(Recorded.NO_LOSSES) && !baseline().assumed.contains(Recorded.NO_LOSSES)
                ? " Unlike the log, that cluster loses no executor, which may be the cause of any gain."
                : "";
    }

    /** The input with nothing changed, on the same seeds. It need not be a row of the table. */
    public Row baseline() {
        return unchanged == null ? this : unchanged;
    }

    /** Whether these are the settings that the input has already. */
    public boolean isBaseline() {
        return unchanged == null;
    }

    /** Whether no job failed or stalled on any seed. */
    public boolean isHealthy() {
        return runs.values().stream().allMatch(Summary::isHealthy);
    }

    /** Job times cover only the jobs that succeed, so a row that loses jobs would look the better for it. */
    boolean isFitToWin(Metric objective) {
        return isHealthy()
                && !Double.isNaN(mean(objective))
                && !(difference(Metric.CANCELLED_JOBS).mean() > 0);
    }

    /** The mean, signed so that less is better. */
    double loss(Metric objective) {
        return objective.isHigherBetter() ? -mean(objective) : mean(objective);
    }

    boolean clearlyBeats(Row other, Metric objective, double risk) {
        Estimate difference = minus(other, objective, risk);
        return objective.isHigherBetter() ? difference.low() > 0 : difference.high() < 0;
    }

    /** Whether both rows have the same figure on every seed that they share. */
    boolean matches(Row other, Metric metric) {
        Estimate difference = minus(other, metric, Spread.RISK);
        return difference.mean() == 0 && !(difference.high() > 0);
    }

    /** The job times of all seeds together in milliseconds, in rising order: {@link Summary#jobTimes} of each. */
    public long[] jobTimes() {
        return runs.values().stream()
                .flatMapToLong(run -> Arrays.stream(run.jobTimes()))
                .sorted()
                .toArray();
    }

    public double mean(Metric metric) {
        return estimate(metric).mean();
    }

    /** The mean over the seeds, with its 95% interval. */
    public Estimate estimate(Metric metric) {
        return spread.ofMetric(
                metric,
                runs.values().stream().mapToDouble(run -> run.get(metric)).toArray());
    }

    /** This row minus the baseline, seed by seed, with its 95% interval. */
    public Estimate difference(Metric metric) {
        return spread.ofDifference(metric, differences(baseline(), metric));
    }

    /** The {@link #difference} as a fraction of the baseline's mean on the same seeds. */
    public Estimate change(Metric metric) {
        Estimate difference = difference(metric);
        double base = baseline().on(runs.keySet()).mean(metric);
        return new Estimate(difference.mean() / base, difference.low() / base, difference.high() / base);
    }

    /** The mean difference, which is what advice goes by: one real run may always be unlucky. */
    Estimate minus(Row other, Metric metric, double risk) {
        return spread.of(differences(other, metric), risk);
    }

    /** Pairs the seeds that both rows ran. */
    private double[] differences(Row other, Metric metric) {
        return runs.entrySet().stream()
                .mapToDouble(run -> run.getValue().get(metric)
                        - other.runs.getOrDefault(run.getKey(), Summary.EMPTY).get(metric))
                .toArray();
    }

    /** The same row for each part of the jobs, by the part's name, in the breakdown's order. */
    public Map<String, Row> parts(Breakdown by) {
        Map<String, Map<Long, Summary>> before = baseline().runsOfParts(by);
        Map<String, Row> parts = new LinkedHashMap<>();
        runsOfParts(by).forEach((name, partRuns) -> {
            Row base = new Row(baseline().values, before.getOrDefault(name, Map.of()), spread, null, assumed);
            parts.put(name, isBaseline() ? base : new Row(values, partRuns, spread, base, assumed));
        });
        return parts;
    }

    private Map<String, Map<Long, Summary>> runsOfParts(Breakdown by) {
        Map<String, Map<Long, Summary>> parts = new TreeMap<>(by.order());
        runs.forEach((seed, run) -> run.parts(by)
                .forEach(part -> parts.computeIfAbsent(part.name(), name -> new TreeMap<>())
                        .put(seed, part.summary())));
        return parts;
    }

    /** The same row on some of its seeds. */
    Row on(Collection<Long> seeds) {
        Map<Long, Summary> kept = new TreeMap<>(runs);
        kept.keySet().retainAll(seeds);
        return new Row(values, kept, spread, unchanged, assumed);
    }
}
