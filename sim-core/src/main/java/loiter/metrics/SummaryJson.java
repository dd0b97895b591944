package loiter.metrics;

import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * What {@code summary.json} holds.
 *
 * @param ignored the Spark settings that were given but are not modelled
 * @param recorded for an event log, the metrics that the log itself gives
 */
public record SummaryJson(
        String name,
        long seed,
        Summary summary,
        List<String> ignored,
        @Nullable Summary recorded) {

    /** Leaves the stream open. */
    public void write(OutputStream out) {
        Json.writeObject(out, this::writeFields);
    }

    /** Writes the fields into an object that the caller has opened, and may add to. */
    public void writeFields(JsonGenerator json) {
        json.writeStringProperty("name", name);
        json.writeNumberProperty("seed", seed);
        writeMetrics(json, summary);
        writeProblems(json);
        for (Breakdown by : Breakdown.values()) {
            writeParts(json, by);
        }
        Json.writeTexts(json, "ignored", ignored);
        if (recorded != null) {
            json.writeObjectPropertyStart("recorded");
            writeMetrics(json, recorded);
            json.writeEndObject();
        }
    }

    private void writeProblems(JsonGenerator json) {
        json.writeArrayPropertyStart("problems");
        for (Summary.Problem problem : summary.problems()) {
            json.writeStartObject();
            json.writeStringProperty("outcome", problem.outcome().word());
            json.writeNumberProperty("jobs", problem.jobs());
            json.writeStringProperty("first_job", problem.firstJob());
            json.writeStringProperty("reason", problem.reason());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeParts(JsonGenerator json, Breakdown by) {
        List<Summary.Part> parts = summary.parts(by);
        if (parts.isEmpty()) {
            return;
        }
        json.writeObjectPropertyStart("by_" + by.column());
        for (Summary.Part part : parts) {
            json.writeObjectPropertyStart(part.name());
            writeMetrics(json, part.summary());
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private static void writeMetrics(JsonGenerator json, Summary of) {
        for (Metric metric : Metric.values()) {
            Json.writeNumber(json, metric.column(), metric, of.get(metric));
        }
    }
}
