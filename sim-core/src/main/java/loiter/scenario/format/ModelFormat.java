package loiter.scenario.format;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import loiter.conf.InvalidValueException;
import loiter.conf.Locality;
import loiter.engine.Time;
import loiter.scenario.Distribution;
import loiter.scenario.Model;
import loiter.scenario.schema.Distributions;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.JsonSchema;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Type;
import loiter.scenario.schema.Types;
import loiter.scenario.schema.Value;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** The {@code model} section. */
final class ModelFormat {
    static final Shape SHAPE = new Shape("a model");

    private static final Field<Map<Locality, Double>> SLOWDOWN = SHAPE.field(
            "slowdown",
            new Factors(),
            "Replaces disks and network by a factor on compute time for each locality level.");
    private static final Field<Model.OfferOrder> OFFER_ORDER = SHAPE.field(
            "offerOrder",
            Types.words(Model.OfferOrder.values()),
            Model.OfferOrder.SHUFFLED,
            "The order in which a round offers the executors.");
    private static final Field<Distribution> OVERHEAD = SHAPE.field(
            "overhead",
            Distributions.DURATION,
            new Distribution.Fixed(10 * Time.MILLISECOND),
            "The launch and result cost of each attempt.");
    private static final Field<Distribution> JITTER = SHAPE.field(
            "jitter", Distributions.NUMBER, Distribution.ONE, "A factor on compute time, drawn for each attempt.");
    private static final Field<Boolean> FREE_REMOTE =
            SHAPE.field("freeRemote", Types.FLAG, false, "Every read costs what a local one would.");

    private static final Field<Distribution> WARM_UP = SHAPE.field(
            "warmUp",
            Distributions.DURATION,
            Distribution.ZERO,
            "For how long after its first launch a new executor holds its tasks up.");
    private static final Shape REMOTE = new Shape("the cost of remote reads");
    private static final Field<Section> REMOTE_READ = SHAPE.field(
            "remoteRead", REMOTE, "The extra time for each MiB that a stage's 'reads' take from another host.");
    private static final Field<Model.Range> INPUT =
            REMOTE.field("input", new Uncertain(), Model.Range.of(0), "For a file or a shuffle.");
    private static final Field<Model.Range> CACHE =
            REMOTE.field("cache", new Uncertain(), Model.Range.of(0), "For a cached partition.");

    private ModelFormat() {}

    static Model read(Section model) {
        Section remote = model.section(REMOTE_READ);
        return new Model(
                model.find(SLOWDOWN),
                model.get(OFFER_ORDER),
                model.get(OVERHEAD),
                model.get(JITTER),
                model.get(FREE_REMOTE),
                model.get(WARM_UP),
                new Model.RemoteRead(remote.get(INPUT), remote.get(CACHE)));
    }

    static Draft write(Model model) {
        return new Draft()
                .put(SLOWDOWN, model.slowdown())
                .put(OFFER_ORDER, model.offerOrder())
                .put(OVERHEAD, model.overhead())
                .put(JITTER, model.jitter())
                .put(FREE_REMOTE, model.freeRemote())
                .put(WARM_UP, model.warmUp())
                .putSection(
                        REMOTE_READ,
                        new Draft()
                                .put(INPUT, model.remoteRead().input())
                                .put(CACHE, model.remoteRead().cache()));
    }

    /** A factor for each locality level, whose names may be in any letter case. */
    private static final class Factors implements Type<Map<Locality, Double>> {
        private final Shape shape = new Shape("a slowdown");
        private final Map<Locality, Field<Double>> fields = new EnumMap<>(Locality.class);

        Factors() {
            for (Locality level : Locality.values()) {
                fields.put(level, shape.field(level.name(), Types.FACTOR, "The factor at this level; by default 1."));
            }
        }

        private static String inCapitals(String level) {
            return level.toUpperCase(Locale.ROOT).replace('-', '_');
        }

        private static Node inCapitals(Node node) {
            if (!(node instanceof Node.Mapping mapping)) {
                return node;
            }
            Map<String, Node> entries = new LinkedHashMap<>();
            // A level that is there twice keeps its second spelling, and so is reported.
            mapping.entries()
                    .forEach((key, value) -> entries.put(
                            entries.containsKey(inCapitals(key)) ? key + " (twice)" : inCapitals(key), value));
            return new Node.Mapping(entries, node.place());
        }

        @Override
        public Map<Locality, Double> read(Value value) {
            Section section = shape.read(value.respelled(inCapitals(value.node())));
            Map<Locality, Double> factors = new EnumMap<>(Locality.class);
            for (Map.Entry<Locality, Field<Double>> level : fields.entrySet()) {
                if (section.has(level.getValue())) {
                    factors.put(level.getKey(), section.get(level.getValue(), 1.0));
                }
            }
            return Collections.unmodifiableMap(factors);
        }

        @Override
        public Node write(Map<Locality, Double> factors) {
            Draft draft = new Draft();
            fields.forEach((level, field) -> draft.put(field, factors.get(level)));
            return draft.toNode();
        }

        @Override
        public Node merge(Node base, Node own) {
            return shape.merge(inCapitals(base), inCapitals(own));
        }

        @Override
        public Node set(@Nullable Node current, String path, Node value) {
            return shape.set(current == null ? null : inCapitals(current), inCapitals(path), value);
        }

        @Override
        public JsonSchema jsonSchema() {
            return shape.jsonSchema();
        }
    }

    /** A duration, or the lowest, the likeliest and the highest that it may be. */
    private static final class Uncertain implements Type<Model.Range> {
        private final Type<List<Long>> times = new ListOf<>(Types.DURATION);

        @Override
        public Model.Range read(Value value) {
            if (!(value.node() instanceof Node.Sequence)) {
                return Model.Range.of(Types.DURATION.read(value));
            }
            List<Long> three = times.read(value);
            if (three.size() != 3 || three.get(0) > three.get(1) || three.get(1) > three.get(2)) {
                throw new InvalidValueException("expected a duration, or [LOW, LIKELY, HIGH] in rising order");
            }
            return new Model.Range(three.get(0), three.get(1), three.get(2));
        }

        @Override
        public Node write(Model.Range range) {
            return range.low() == range.high()
                    ? Types.DURATION.write(range.low())
                    : times.write(List.of(range.low(), range.likely(), range.high()));
        }

        @Override
        public JsonSchema jsonSchema() {
            return times.jsonSchema();
        }
    }
}
