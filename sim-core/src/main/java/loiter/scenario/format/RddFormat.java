package loiter.scenario.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import loiter.conf.StorageLevel;
import loiter.scenario.Dataset;
import loiter.scenario.Distribution;
import loiter.scenario.Limits;
import loiter.scenario.Rdd;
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

/** The entries of {@code rdds}. */
final class RddFormat {
    static final Shape SHAPE = new Shape("an RDD");
    static final Type<String> RDD_NAME = Types.reference("RDD");
    static final Type<Rdd.Compute> COST = new Cost();

    /** Stands for the partitions of an RDD with a problem, so that nothing else is blamed for it. */
    static final int UNKNOWN = 0;

    private static final Type<List<String>> PARENTS = new ListOf<>(RDD_NAME);

    private static final Field<String> READ =
            SHAPE.field("read", DatasetFormat.DATASET_NAME, "The dataset that it reads, one partition for each block.");
    private static final Field<Integer> PARTITIONS = SHAPE.field(
            "partitions",
            Types.whole(1, Limits.PARTITIONS),
            "Its partitions, where its dataset or its parents do not decide them.");
    private static final Field<List<String>> NARROW =
            SHAPE.field("narrow", PARENTS, List.of(), "Parents whose partitions it reads one to one.");
    private static final Field<List<String>> SHUFFLE =
            SHAPE.field("shuffle", PARENTS, List.of(), "Parents that it reads through a shuffle each.");
    private static final Field<List<String>> UNION =
            SHAPE.field("union", PARENTS, List.of(), "Parents whose partitions it joins end to end.");
    private static final Field<Rdd.Compute> COMPUTE = SHAPE.field(
            "compute",
            COST,
            new Rdd.Timed(Distribution.ZERO),
            "What a partition costs a core: a time, or a rate over the bytes that come in.");
    private static final Field<Distribution> SIZE =
            SHAPE.field("size", Distributions.SIZE, "The bytes out of each partition; by default as many as came in.");
    private static final Field<Distribution> SKEW = SHAPE.field(
            "skew", Distributions.NUMBER, "The relative share of the shuffled bytes that each partition receives.");
    private static final Field<Distribution> RESULT = SHAPE.field(
            "result",
            Distributions.SIZE,
            Distribution.ZERO,
            "The bytes that each task of a job on it returns to the driver.");
    private static final Field<Optional<StorageLevel>> CACHE =
            SHAPE.field("cache", new Cache(), Optional.empty(), "A storage level, or true for MEMORY_ONLY.");
    private static final Field<Rdd.Prefer> PREFER = SHAPE.field(
            "prefer",
            Types.words(Rdd.Prefer.values()),
            Rdd.Prefer.USUAL,
            "With hash, each partition sticks to one executor, as a Kafka source does. With zip it follows all its shuffles, and with none it follows none.");
    private static final Field<Long> COLD = SHAPE.field(
            "cold", Types.DURATION, 0L, "Extra time when a sticky partition is first computed on an executor.");

    private static final Field<Boolean> SHARED =
            SHAPE.field("shared", Types.FLAG, false, "All the RDDs that shuffle it read the same map output.");
    private static final Field<Section> STAGE =
            SHAPE.field("stage", StageCostsFormat.SHAPE, "What a stage that ends in it costs beyond its partitions.");

    private RddFormat() {}

    /** Reads them by name, in the order of declaration. */
    static Map<String, Rdd> read(Map<String, Section> sections, Map<String, Dataset> datasets) {
        Map<String, List<String>> parents = new LinkedHashMap<>();
        for (Map.Entry<String, Section> entry : sections.entrySet()) {
            Section rdd = entry.getValue();
            List<String> all = new ArrayList<>(rdd.get(UNION));
            all.addAll(rdd.get(NARROW));
            all.addAll(rdd.get(SHUFFLE));
            parents.put(entry.getKey(), all);
        }
        List<String> order = Ancestry.parentsFirst(
                parents,
                cycle -> Objects.requireNonNull(sections.get(cycle.get(0)))
                        .value()
                        .problem("is its own ancestor, in the cycle " + String.join(" -> ", cycle)));
        Map<String, Rdd> read = new HashMap<>();
        for (String name : order) {
            read.put(name, read(name, Objects.requireNonNull(sections.get(name)), datasets, read));
        }
        Map<String, Rdd> declared = new LinkedHashMap<>();
        for (String name : sections.keySet()) {
            declared.put(name, read.get(name));
        }
        return declared;
    }

    private static Rdd read(String name, Section rdd, Map<String, Dataset> datasets, Map<String, Rdd> earlier) {
        rdd.excludes(READ, UNION, NARROW, SHUFFLE);
        rdd.excludes(UNION, NARROW, SHUFFLE);
        int partitions = partitions(rdd, datasets, earlier);
        if (partitions != UNKNOWN) {
            for (Field<?> field : List.of(COMPUTE, SIZE, SKEW, RESULT)) {
                Distributions.checkLength(rdd, field, partitions, "partitions");
            }
        }
        Distribution skew = rdd.find(SKEW);
        if (!rdd.has(SHUFFLE)) {
            rdd.idle("the RDD reads no shuffle", SKEW);
        } else if (skew != null && skew.mean() == 0) {
            rdd.at(SKEW).problem("must be above 0 for some partition");
        }
        boolean sticky = rdd.get(PREFER) == Rdd.Prefer.HASH;
        if (!sticky) {
            rdd.idle("it needs 'prefer: hash'", COLD);
        }
        return new Rdd(
                name,
                partitions,
                rdd.find(READ),
                rdd.get(UNION),
                rdd.get(NARROW),
                rdd.get(SHUFFLE),
                rdd.get(COMPUTE),
                rdd.find(SIZE),
                skew,
                rdd.get(RESULT),
                rdd.get(CACHE).orElse(null),
                rdd.get(PREFER),
                rdd.get(COLD),
                rdd.get(SHARED),
                StageCostsFormat.read(rdd.section(STAGE), partitions));
    }

    private static int partitions(Section rdd, Map<String, Dataset> datasets, Map<String, Rdd> earlier) {
        long inherited;
        String source;
        if (rdd.has(READ)) {
            Dataset dataset = datasets.get(rdd.get(READ, ""));
            inherited = dataset == null ? UNKNOWN : dataset.placement().blocks();
            source = "the blocks of its dataset";
        } else if (lists(rdd, UNION)) {
            int[] counts = partitionsOf(rdd, UNION, earlier);
            inherited = counts.length == 0
                    ? UNKNOWN
                    : Arrays.stream(counts).asLongStream().sum();
            source = "its parents";
        } else if (lists(rdd, NARROW)) {
            int[] counts = partitionsOf(rdd, NARROW, earlier);
            if (Arrays.stream(counts).anyMatch(count -> count != counts[0])) {
                rdd.at(NARROW)
                        .problem("narrow parents need the same number of partitions, but have "
                                + Arrays.toString(counts));
                return UNKNOWN;
            }
            inherited = counts.length == 0 ? UNKNOWN : counts[0];
            source = "its narrow parents";
        } else {
            if (!rdd.has(PARTITIONS)) {
                rdd.lacks(rdd.has(SHUFFLE) ? "'partitions'" : "'partitions', or one of 'read', 'narrow' and 'union'");
            }
            return rdd.get(PARTITIONS, UNKNOWN);
        }
        if (inherited > Limits.PARTITIONS) {
            rdd.value().problem("has " + Limits.exceeded("partitions", Limits.PARTITIONS));
            return UNKNOWN;
        }
        if (inherited != UNKNOWN && rdd.get(PARTITIONS, (int) inherited) != inherited) {
            rdd.at(PARTITIONS).problem("is decided by " + source + ", which make " + inherited + "; leave it out");
        }
        return (int) inherited;
    }

    private static boolean lists(Section rdd, Field<List<String>> parents) {
        return !ListOf.items(rdd.value().node().get(parents.name())).isEmpty();
    }

    /** Those of each parent, or none if any are unknown. */
    private static int[] partitionsOf(Section rdd, Field<List<String>> field, Map<String, Rdd> earlier) {
        List<String> parents = rdd.get(field);
        int[] counts = parents.stream()
                .map(earlier::get)
                .filter(parent -> parent != null && parent.partitions() != UNKNOWN)
                .mapToInt(Rdd::partitions)
                .toArray();
        return counts.length == ListOf.items(rdd.at(field).node()).size() ? counts : new int[0];
    }

    static Draft write(Rdd rdd) {
        boolean inherits =
                rdd.read() != null || !rdd.union().isEmpty() || !rdd.narrow().isEmpty();
        Draft draft = new Draft()
                .put(READ, rdd.read())
                .put(UNION, rdd.union())
                .put(NARROW, rdd.narrow())
                .put(SHUFFLE, rdd.shuffle())
                .put(PARTITIONS, inherits ? null : rdd.partitions())
                .put(CACHE, Optional.ofNullable(rdd.cache()))
                .put(PREFER, rdd.prefer())
                .put(SHARED, rdd.shared())
                .put(COLD, rdd.cold());
        Distributions.put(draft, COMPUTE, rdd.compute(), rdd.partitions());
        Distributions.put(draft, SIZE, rdd.size(), rdd.partitions());
        Distributions.put(draft, SKEW, rdd.skew(), rdd.partitions());
        Distributions.put(draft, RESULT, rdd.result(), rdd.partitions());
        return draft.putSection(STAGE, StageCostsFormat.write(rdd.stage(), rdd.partitions()));
    }

    /** A duration, which may be a distribution, or a rate. */
    private static final class Cost implements Type<Rdd.Compute> {
        @Override
        public Rdd.Compute read(Value value) {
            boolean isRate = value.node() instanceof Node.Scalar scalar
                    && (scalar.text().contains("/")
                            || scalar.text().toLowerCase(Locale.ROOT).endsWith("ps"));
            return isRate ? new Rdd.AtRate(Types.RATE.read(value)) : new Rdd.Timed(Distributions.DURATION.read(value));
        }

        @Override
        public Node write(Rdd.Compute compute) {
            return compute instanceof Rdd.Timed timed
                    ? Distributions.DURATION.write(timed.time())
                    : Types.RATE.write(((Rdd.AtRate) compute).rate());
        }

        @Override
        public Node set(@Nullable Node current, String path, Node value) {
            return Distributions.DURATION.set(current, path, value);
        }

        @Override
        public JsonSchema jsonSchema() {
            return Distributions.DURATION.jsonSchema();
        }
    }

    /** A storage level, or a flag. */
    private static final class Cache implements Type<Optional<StorageLevel>> {
        private final Type<StorageLevel> level = Types.constants(StorageLevel.values());

        @Override
        public Optional<StorageLevel> read(Value value) {
            return switch (value.text("true, false or a storage level").toLowerCase(Locale.ROOT)) {
                case "true", "yes", "on" -> Optional.of(StorageLevel.MEMORY_ONLY);
                case "false", "no", "off", "none" -> Optional.empty();
                default -> Optional.of(level.read(value));
            };
        }

        @Override
        public Node write(Optional<StorageLevel> cache) {
            return cache.map(level::write).orElse(Types.FLAG.write(false));
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.either(JsonSchema.of("boolean"), level.jsonSchema());
        }
    }
}
