package loiter.report;

import java.util.Locale;
import java.util.function.Consumer;
import loiter.metrics.Units;
import tools.jackson.core.JsonGenerator;

/** Shorthands for the JSON that the page's script reads. */
final class Data {
    private static final int DECIMALS = 4;

    private Data() {}

    /** An array with an object for each item. */
    static <T> void objects(JsonGenerator json, String name, Iterable<T> items, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** An array of numbers, with null for NaN. */
    static void numbers(JsonGenerator json, double... values) {
        json.writeStartArray();
        for (double value : values) {
            if (!Double.isFinite(value)) {
                json.writeNull();
            } else if (value == Math.rint(value) && Math.abs(value) < 1e15) {
                json.writeNumber((long) value);
            } else {
                json.writeNumber(Units.plain(value, DECIMALS));
            }
        }
        json.writeEndArray();
    }

    static void numbers(JsonGenerator json, String name, double... values) {
        numbers(json.writeName(name), values);
    }

    /** A constant as a word of a sentence. */
    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
