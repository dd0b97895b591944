package loiter.report;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.function.Function;
import loiter.experiment.Axis;
import loiter.experiment.Basis;
import loiter.experiment.Compare;
import loiter.experiment.Estimate;
import loiter.experiment.Requirement;
import loiter.experiment.Result;
import loiter.experiment.Row;
import loiter.experiment.Sweep;
import loiter.experiment.Tune;
import loiter.experiment.Verdict;
import loiter.metrics.Json;
import loiter.metrics.Metric;
import loiter.metrics.Units;
import tools.jackson.core.JsonGenerator;

/** The reports of sweep, tune and compare. */
public final class ExperimentReport {
    private static final List<Metric> CHARTED = List.of(
            Metric.MEAN_JOB_MS,
            Metric.LOCAL_SHARE,
            Metric.MAKESPAN_MS,
            Metric.P95_JOB_MS,
            Metric.P99_JOB_MS,
            Metric.MEAN_SLOWDOWN,
            Metric.HELD_CORE_MS,
            Metric.IDLE_LOCALITY_CORE_MS,
            Metric.REMOTE_BYTES,
            Metric.COST);
    private static final double[] QUANTILES = {0.05, 0.25, 0.5, 0.75, 0.95, 0.99};

    private final Result result;
    private final List<Row> rows;

    /** The objective first. */
    private final List<Metric> metrics;

    public ExperimentReport(Result result) {
        this.result = result;
        this.rows = result.table().rows();
        Set<Metric> wanted =
                new LinkedHashSet<>(List.of(result.verdicts().get(0).objective()));
        if (result instanceof Tune tune) {
            tune.goal().requirements().stream().map(Requirement::metric).forEach(wanted::add);
        }
        boolean isOneJob = rows.stream().allMatch(row -> row.mean(Metric.JOBS) <= 1);
        CHARTED.stream()
                .filter(metric -> !isOneJob || metric.unit() != Metric.Unit.TIME)
                .filter(metric -> rows.stream().anyMatch(row -> !Double.isNaN(row.mean(metric))))
                .forEach(wanted::add);
        this.metrics = List.copyOf(wanted);
    }

    /**
     * Leaves the stream open.
     *
     * @param basis what the inputs that come from logs rest on
     */
    public void write(OutputStream out, List<Basis> basis, Origin origin) {
        String kind = result instanceof Compare ? "compare" : result instanceof Tune ? "tune" : "sweep";
        int inputs = origin.sources().size();
        String title = inputs == 1 ? origin.scenario().name() : Units.count(inputs, "workload");
        String seeds = describeSeeds();
        String subtitle =
                (result instanceof Compare ? "Policies compared on " : Units.count(rows.size(), "combination") + " on ")
                        + seeds;
        long troubled = rows.stream().filter(row -> !row.isHealthy()).count();
        List<String> alerts = troubled == 0
                ? List.of()
                : List.of("Jobs failed or stalled in " + Units.count((double) troubled) + " of "
                        + Units.count(rows.size(), "row") + ". Their times cover only the jobs that succeeded.");
        Page.Heading heading = new Page.Heading(
                kind,
                title,
                subtitle,
                alerts,
                basis.stream().flatMap(each -> each.lines().stream()).toList());
        Page.write(
                out, heading, List.of("estimates.js", result instanceof Compare ? "compare.js" : "sweep.js"), json -> {
                    Json.writeTexts(
                            json,
                            "verdicts",
                            result.verdicts().stream().map(Verdict::text).toList());
                    Json.writeTexts(json, "confLines", result.confLines());
                    json.writeBooleanProperty("isRange", !basis.isEmpty());
                    Data.objects(json, "metrics", metrics, metric -> {
                        json.writeStringProperty("name", metric.column());
                        json.writeStringProperty("label", metric.label());
                        json.writeStringProperty("kind", kindOf(metric));
                        json.writeBooleanProperty("isHigherBetter", metric.isHigherBetter());
                    });
                    Data.objects(json, "rows", rows, row -> writeRow(json, row));
                    if (result instanceof Compare compare) {
                        writeOverall(json, compare);
                    } else {
                        writeAxes(json, result instanceof Tune tune ? tune.axes() : ((Sweep) result).axes());
                    }
                    origin.write(json, seeds);
                });
    }

    private String describeSeeds() {
        LongSummaryStatistics seeds = rows.stream()
                .flatMap(row -> row.runs().keySet().stream())
                .mapToLong(seed -> seed)
                .summaryStatistics();
        return seeds.getMin() == seeds.getMax()
                ? "seed " + seeds.getMin()
                : "seeds " + seeds.getMin() + " to " + seeds.getMax();
    }

    /** The name of the metric's units in the page's script. */
    private static String kindOf(Metric metric) {
        return switch (metric.unit()) {
            case TIME -> "time";
            case CORE_TIME -> "coreTime";
            case BYTES -> "bytes";
            case SHARE -> "share";
            case COUNT, MONEY, RATIO -> "number";
        };
    }

    @SuppressWarnings("ReferenceEquality") // a verdict names one of the table's own rows
    private void writeRow(JsonGenerator json, Row row) {
        Json.writeTexts(json, "values", row.values());
        json.writeNumberProperty("seeds", row.runs().size());
        json.writeBooleanProperty("current", row.isBaseline());
        json.writeBooleanProperty("best", result.verdicts().stream().anyMatch(verdict -> verdict.best() == row));
        json.writeBooleanProperty("wins", result.verdicts().stream().anyMatch(verdict -> verdict.winner() == row));
        json.writeBooleanProperty("healthy", row.isHealthy());
        json.writeBooleanProperty(
                "allowed", !(result instanceof Tune tune) || tune.goal().allows(row));
        writeEstimates(json, "estimates", row::estimate);
        writeEstimates(json, "changes", row::change);
        if (result instanceof Compare) {
            long[] times = row.jobTimes();
            json.writeBooleanProperty("bound", row.values().get(1).equals(Compare.FREE_REMOTE));
            Data.numbers(
                    json,
                    "quantiles",
                    Arrays.stream(QUANTILES)
                            .map(share ->
                                    times.length == 0 ? Double.NaN : times[(int) Math.ceil(share * times.length) - 1])
                            .toArray());
        }
    }

    private void writeEstimates(JsonGenerator json, String name, Function<Metric, Estimate> estimates) {
        json.writeArrayPropertyStart(name);
        for (Metric metric : metrics) {
            Estimate estimate = estimates.apply(metric);
            Data.numbers(json, estimate.mean(), estimate.low(), estimate.high());
        }
        json.writeEndArray();
    }

    private void writeAxes(JsonGenerator json, List<Axis> axes) {
        Data.objects(json, "axes", axes, axis -> {
            Json.writeTexts(json, "keys", axis.keys());
            Json.writeTexts(
                    json,
                    "points",
                    axis.points().stream().map(point -> String.join(":", point)).toList());
        });
        Row unchanged = rows.get(0).baseline();
        json.writeObjectPropertyStart("unchanged");
        Json.writeTexts(json, "values", unchanged.values());
        writeEstimates(json, "estimates", unchanged::estimate);
        json.writeEndObject();
    }

    private void writeOverall(JsonGenerator json, Compare compare) {
        Data.objects(json, "overall", compare.rows(compare.scenarios().get(0)), row -> {
            String policy = row.values().get(1);
            json.writeStringProperty("policy", policy);
            json.writeBooleanProperty("bound", policy.equals(Compare.FREE_REMOTE));
            Data.numbers(
                    json,
                    "ratios",
                    metrics.stream()
                            .mapToDouble(metric -> compare.overall(policy, metric))
                            .toArray());
        });
    }
}
