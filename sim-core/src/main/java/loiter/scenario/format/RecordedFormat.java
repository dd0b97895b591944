package loiter.scenario.format;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.conf.InvalidValueException;
import loiter.conf.Key;
import loiter.conf.SparkKeys;
import loiter.conf.SparkVersion;
import loiter.scenario.Recorded;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Named;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Type;
import loiter.scenario.schema.Types;
import org.jspecify.annotations.Nullable;

/** The {@code recorded} section. */
final class RecordedFormat {
    static final Shape SHAPE = new Shape("what a log recorded");

    private static final Type<List<String>> PHRASES = new ListOf<>(Types.TEXT);
    private static final Field<Map<String, Long>> METRICS =
            SHAPE.field("metrics", new Named<>(Types.LONG, false), Map.of(), "The log's own metrics.");
    private static final Field<Long> REPLAYED =
            SHAPE.field("replayedMillis", Types.LONG, "The makespan of the log's own replay, before any change.");
    private static final Field<List<String>> MEASURED =
            SHAPE.field("measured", PHRASES, List.of(), "What was taken straight from the log.");
    private static final Field<List<String>> INFERRED =
            SHAPE.field("inferred", PHRASES, List.of(), "What was worked out from it.");
    private static final Field<List<String>> ASSUMED =
            SHAPE.field("assumed", PHRASES, List.of(), "What it could not tell.");
    private static final Field<Map<String, String>> SIZING = SHAPE.field(
            "sizing",
            new Named<>(Types.TEXT, false),
            Map.of(),
            "The Spark settings that the pinned executors stand for. Other values under 'spark' resize the cluster.");

    private RecordedFormat() {}

    static Recorded read(Section recorded, SparkVersion version) {
        Map<String, String> sizing = new TreeMap<>(recorded.get(SIZING));
        sizing.forEach((name, text) -> {
            Key<?> key = SparkKeys.named(name);
            try {
                if (key == null || !Recorded.isSizing(name)) {
                    throw new InvalidValueException("is no setting that sizes a cluster");
                }
                key.parse(text, version);
            } catch (InvalidValueException e) {
                recorded.at(SIZING).problem(name + ": " + e.reason());
            }
        });
        return new Recorded(
                new TreeMap<>(recorded.get(METRICS)),
                recorded.find(REPLAYED),
                recorded.get(MEASURED),
                recorded.get(INFERRED),
                recorded.get(ASSUMED),
                sizing);
    }

    static Draft write(@Nullable Recorded recorded) {
        if (recorded == null) {
            return new Draft();
        }
        return new Draft()
                .put(METRICS, recorded.metrics(), null)
                .put(REPLAYED, recorded.replayedMillis())
                .put(MEASURED, recorded.measured())
                .put(INFERRED, recorded.inferred())
                .put(ASSUMED, recorded.assumed())
                .put(SIZING, recorded.sizing());
    }
}
