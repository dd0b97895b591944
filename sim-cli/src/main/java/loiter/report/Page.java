package loiter.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import loiter.metrics.Json;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Puts the style, the scripts, the chart library and a report's data into one HTML file. */
final class Page {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";
    private static final List<String> COMMON_SCRIPTS = List.of("units.js", "page.js", "chart.js");

    /**
     * What opens every report.
     *
     * @param kind the command that made it
     * @param alerts what must be read first, such as jobs that failed
     * @param basis what an answer from an event log rests on, the headline first
     */
    record Heading(String kind, String title, String subtitle, List<String> alerts, List<String> basis) {}

    private Page() {}

    /** Leaves the stream open. */
    static void write(OutputStream out, Heading heading, List<String> scripts, Consumer<JsonGenerator> fields) {
        try {
            for (String line : resource("page.html").lines().toList()) {
                String text =
                        switch (line) {
                            case "@style" -> resource("page.css");
                            case "@data" -> data(heading, fields);
                            case "@licences" ->
                                resources(List.of(
                                        ECHARTS + "NOTICE", ECHARTS + "LICENSE", ECHARTS + "licenses/LICENSE-d3"));
                            case "@echarts" -> resource(ECHARTS + "dist/echarts.min.js");
                            case "@script" -> resources(COMMON_SCRIPTS) + resources(scripts);
                            default -> line;
                        };
                out.write(text.getBytes(StandardCharsets.UTF_8));
                out.write('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write the report", e);
        }
    }

    private static String data(Heading heading, Consumer<JsonGenerator> fields) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            json.writeStringProperty("kind", heading.kind());
            json.writeStringProperty("title", heading.title());
            json.writeStringProperty("subtitle", heading.subtitle());
            Json.writeTexts(json, "alerts", heading.alerts());
            Json.writeTexts(json, "basis", heading.basis());
            fields.accept(json);
            json.writeEndObject();
        }
        // Without this character, no name can end the script element or open a comment in it.
        return text.toString().replace("<", "\\u003c");
    }

    private static String resources(List<String> names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            text.append(resource(name)).append('\n');
        }
        return text.toString();
    }

    private static String resource(String name) throws IOException {
        try (InputStream stream = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
