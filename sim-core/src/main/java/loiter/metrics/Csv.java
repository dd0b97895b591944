package loiter.metrics;

import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/** Writes a result table in UTF-8, cell by cell. Closing it flushes the stream and leaves that open. */
public final class Csv implements AutoCloseable {
    private static final String FORMULA_STARTS = "=+-@";
    private static final Pattern QUANTITY = Pattern.compile("[-+]?\\d+(\\.\\d+)?[a-zA-Z]*");

    private final JsonGenerator generator;

    public Csv(OutputStream out, List<String> header) {
        generator = CsvFactory.builder()
                .enable(CsvWriteFeature.STRICT_CHECK_FOR_QUOTING)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(ObjectWriteContext.empty(), out);
        row().texts(header).end();
    }

    public Csv row() {
        generator.writeStartArray();
        return this;
    }

    public void end() {
        generator.writeEndArray();
    }

    public Csv number(long value) {
        generator.writeNumber(value);
        return this;
    }

    public Csv number(Metric metric, double value) {
        generator.writeString(metric.plain(value));
        return this;
    }

    /** Puts an apostrophe before what a spreadsheet would take for a formula. A quantity such as -1 is none. */
    public Csv text(String text) {
        String start = text.stripLeading();
        boolean formula = !start.isEmpty()
                && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0
                && !QUANTITY.matcher(text).matches();
        generator.writeString(formula ? "'" + text : text);
        return this;
    }

    public Csv texts(List<String> texts) {
        for (String text : texts) {
            text(text);
        }
        return this;
    }

    @Override
    public void close() {
        generator.close();
    }
}
