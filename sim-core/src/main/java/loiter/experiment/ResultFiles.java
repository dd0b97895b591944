package loiter.experiment;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import loiter.metrics.Breakdown;
import loiter.metrics.Csv;
import loiter.metrics.Json;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import tools.jackson.core.JsonGenerator;

/** Writes an experiment's result files. Every method leaves its stream open. */
public final class ResultFiles {
    private ResultFiles() {}

    /** {@code runs.csv}: a row for each run. */
    public static void writeRuns(Table table, OutputStream out) {
        List<Metric> metrics = table.metrics();
        List<String> header = new ArrayList<>(table.keys());
        header.add("seed");
        metrics.forEach(metric -> header.add(metric.column()));
        try (Csv csv = new Csv(out, header)) {
            for (Row row : table.rows()) {
                row.runs().forEach((seed, run) -> {
                    csv.row().texts(row.values()).number(seed);
                    metrics.forEach(metric -> csv.number(metric, run.get(metric)));
                    csv.end();
                });
            }
        }
    }

    /** {@code summary.csv}: each row's means and intervals. */
    public static void writeSummary(Table table, OutputStream out) {
        writeEstimates(table, Row::estimate, out);
    }

    /** {@code differences.csv}: each row's paired differences from the unchanged input. */
    public static void writeDifferences(Table table, OutputStream out) {
        writeEstimates(table, Row::difference, out);
    }

    /** {@code breakdown.csv}: as the summary, for each part of the jobs; by size unless another way was asked for. */
    public static void writeBreakdown(Table table, OutputStream out) {
        Breakdown by = Objects.requireNonNullElse(table.by(), Breakdown.SIZE);
        List<String> keys = new ArrayList<>(table.keys());
        keys.add(by.column());
        try (Csv csv = new Csv(out, header(keys, Summary.PART_METRICS))) {
            for (Row row : table.rows()) {
                row.parts(by)
                        .forEach((name, part) -> finishRow(
                                csv.row().texts(row.values()).text(name), part, Summary.PART_METRICS, Row::estimate));
            }
        }
    }

    private static void writeEstimates(Table table, BiFunction<Row, Metric, Estimate> figure, OutputStream out) {
        List<Metric> metrics = table.metrics();
        try (Csv csv = new Csv(out, header(table.keys(), metrics))) {
            for (Row row : table.rows()) {
                finishRow(csv.row().texts(row.values()), row, metrics, figure);
            }
        }
    }

    private static List<String> header(List<String> keys, List<Metric> metrics) {
        List<String> header = new ArrayList<>(keys);
        for (Metric metric : metrics) {
            Collections.addAll(header, metric.column(), metric.column() + "_low", metric.column() + "_high");
        }
        header.add("seeds");
        return header;
    }

    private static void finishRow(Csv csv, Row row, List<Metric> metrics, BiFunction<Row, Metric, Estimate> figure) {
        for (Metric metric : metrics) {
            Estimate estimate = figure.apply(row, metric);
            csv.number(metric, estimate.mean()).number(metric, estimate.low()).number(metric, estimate.high());
        }
        csv.number(row.runs().size()).end();
    }

    /** The verdicts, and each row's means and differences under the names that the tables use. */
    public static void writeJson(Result result, OutputStream out) {
        Json.writeObject(out, json -> writeFields(result, json));
    }

    /** Writes the fields of {@link #writeJson} into an object that the caller has opened, and may add to. */
    public static void writeFields(Result result, JsonGenerator json) {
        Table table = result.table();
        json.writeArrayPropertyStart("verdicts");
        for (Verdict verdict : result.verdicts()) {
            writeVerdict(json, table, verdict);
        }
        json.writeEndArray();
        if (!result.confLines().isEmpty()) {
            Json.writeTexts(json, "conf", result.confLines());
        }
        json.writeArrayPropertyStart("rows");
        for (Row row : table.rows()) {
            writeRow(json, table, row);
        }
        json.writeEndArray();
    }

    private static void writeVerdict(JsonGenerator json, Table table, Verdict verdict) {
        json.writeStartObject();
        json.writeStringProperty("objective", verdict.objective().column());
        json.writeName("winner");
        Row winner = verdict.winner();
        if (winner == null) {
            json.writeNull();
        } else {
            json.writeStartObject();
            writeValues(json, table, winner);
            json.writeEndObject();
        }
        json.writeStringProperty("text", verdict.text());
        json.writeEndObject();
    }

    private static void writeRow(JsonGenerator json, Table table, Row row) {
        json.writeStartObject();
        writeValues(json, table, row);
        json.writeNumberProperty("seeds", row.runs().size());
        writeEstimates(json, row, Row::estimate);
        json.writeObjectPropertyStart("difference");
        writeEstimates(json, row, Row::difference);
        json.writeEndObject();
        Breakdown by = table.by();
        if (by != null) {
            json.writeObjectPropertyStart("by_" + by.column());
            row.parts(by).forEach((name, part) -> {
                json.writeObjectPropertyStart(name);
                writeEstimates(json, part, Row::estimate);
                json.writeEndObject();
            });
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private static void writeValues(JsonGenerator json, Table table, Row row) {
        for (int i = 0; i < table.keys().size(); i++) {
            json.writeStringProperty(table.keys().get(i), row.values().get(i));
        }
    }

    private static void writeEstimates(JsonGenerator json, Row row, BiFunction<Row, Metric, Estimate> figure) {
        for (Metric metric : Metric.values()) {
            Estimate estimate = figure.apply(row, metric);
            Json.writeNumber(json, metric.column(), metric, estimate.mean());
            Json.writeNumber(json, metric.column() + "_low", metric, estimate.low());
            Json.writeNumber(json, metric.column() + "_high", metric, estimate.high());
        }
    }
}
