package loiter.scenario.format;

import java.util.LinkedHashSet;
import java.util.List;
import loiter.conf.InvalidValueException;
import loiter.scenario.Dataset;
import loiter.scenario.Distribution;
import loiter.scenario.Limits;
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

/** An entry of {@code datasets}. */
final class DatasetFormat {
    static final Shape SHAPE = new Shape("a dataset");
    static final Type<String> DATASET_NAME = Types.reference("dataset");

    private static final Type<List<String>> HOST_NAMES = new ListOf<>(ClusterFormat.HOST_NAME);
    private static final Type<Integer> BLOCK_COUNT = Types.whole(1, Limits.PARTITIONS);
    private static final Type<List<List<List<String>>>> REPLICAS = new ListOf<>(new Block());
    private static final Shape HOT_SHAPE = new Shape("hot hosts");
    private static final Shape STORE = new Shape("an object store");

    private static final Field<Dataset.Placement> BLOCKS =
            SHAPE.field("blocks", new Blocks(), "How many blocks there are, or a list of each block's replica hosts.");
    private static final Field<Distribution> BLOCK_SIZE =
            SHAPE.field("blockSize", Distributions.SIZE, Dataset.DEFAULT_BLOCK_SIZE, "The size of each block.");
    static final Field<Integer> REPLICATION = SHAPE.field(
            "replication", Types.whole(1, Limits.REPLICATION), 3, "The replicas of each block, placed as HDFS would.");
    private static final Field<List<String>> HOSTS =
            SHAPE.field("hosts", HOST_NAMES, List.of(), "The only hosts that may hold a replica.");
    private static final Field<String> WRITER =
            SHAPE.field("writer", ClusterFormat.HOST_NAME, "The host that holds the first replica of every block.");
    private static final Field<Section> HOT =
            SHAPE.field("hot", HOT_SHAPE, "Hosts that hold more than their share of first replicas.");
    private static final Field<Section> REMOTE =
            SHAPE.field("remote", STORE, "The blocks are in an object store, and have no preferred host.");

    private static final Field<List<String>> HOT_HOSTS = HOT_SHAPE.field("hosts", HOST_NAMES, "The hot hosts.");
    private static final Field<Double> SHARE = HOT_SHAPE.field(
            "share", Types.SHARE, "The share of the blocks whose first replica is on one of them, from 0 to 1.");
    private static final Field<Double> RATE = STORE.field("rate", Types.RATE, "The rate of each read.");
    private static final Field<Long> LATENCY = STORE.field("latency", Types.DURATION, 0L, "The wait before each read.");

    private DatasetFormat() {}

    static Dataset read(String name, Section dataset) {
        int problems = dataset.value().reading().problemCount();
        Dataset.Placement blocks = dataset.require(BLOCKS, Blocks.counted(0));
        Dataset.Placement placement;
        if (!(blocks instanceof Dataset.Hdfs)) {
            dataset.idle("'blocks' lists the replicas", REPLICATION, HOSTS, WRITER, HOT, REMOTE);
            placement = blocks;
        } else if (dataset.has(REMOTE)) {
            dataset.idle("an object store has no replicas in the cluster", REPLICATION, HOSTS, WRITER, HOT);
            Section store = dataset.section(REMOTE);
            placement = new Dataset.Remote(blocks.blocks(), store.require(RATE, 1.0), store.get(LATENCY));
        } else {
            placement = readHdfs(dataset, blocks.blocks());
        }
        if (problems == dataset.value().reading().problemCount()) {
            Distributions.checkLength(dataset, BLOCK_SIZE, blocks.blocks(), "blocks");
        }
        return new Dataset(name, dataset.get(BLOCK_SIZE), placement);
    }

    private static Dataset.Placement readHdfs(Section dataset, int blocks) {
        dataset.excludes(WRITER, HOT);
        Dataset.Hot hot = null;
        if (dataset.has(HOT)) {
            Section section = dataset.section(HOT);
            if (ListOf.items(section.value().node().get(HOT_HOSTS.name())).isEmpty()) {
                section.lacks("at least one host in 'hosts'");
            }
            hot = new Dataset.Hot(distinct(section.get(HOT_HOSTS, List.of())), section.require(SHARE, 0.0));
        }
        return new Dataset.Hdfs(
                blocks, dataset.get(REPLICATION), distinct(dataset.get(HOSTS)), dataset.find(WRITER), hot);
    }

    private static List<String> distinct(List<String> hosts) {
        return List.copyOf(new LinkedHashSet<>(hosts));
    }

    static Draft write(Dataset dataset) {
        Dataset.Placement placement = dataset.placement();
        Draft draft = new Draft().put(BLOCKS, placement);
        Distributions.put(draft, BLOCK_SIZE, dataset.blockSize(), placement.blocks());
        if (placement instanceof Dataset.Remote remote) {
            draft.putSection(REMOTE, new Draft().put(RATE, remote.rate()).put(LATENCY, remote.latency()));
        } else if (placement instanceof Dataset.Hdfs hdfs) {
            draft.put(REPLICATION, hdfs.replication()).put(HOSTS, hdfs.hosts()).put(WRITER, hdfs.writer());
            if (hdfs.hot() != null) {
                draft.putSection(
                        HOT,
                        new Draft()
                                .put(HOT_HOSTS, hdfs.hot().hosts())
                                .put(SHARE, hdfs.hot().share()));
            }
        }
        return draft;
    }

    /** A list of replicas, or a count that the dataset's other keys go on to place. */
    private static final class Blocks implements Type<Dataset.Placement> {
        static Dataset.Placement counted(int blocks) {
            return new Dataset.Hdfs(blocks, 1, List.of(), null, null);
        }

        @Override
        public Dataset.Placement read(Value value) {
            if (!(value.node() instanceof Node.Sequence list)) {
                return counted(BLOCK_COUNT.read(value));
            }
            if (list.items().isEmpty()) {
                throw new InvalidValueException("needs at least one block");
            }
            return Dataset.OneOf.of(REPLICAS.read(value));
        }

        @Override
        public Node write(Dataset.Placement placement) {
            if (placement instanceof Dataset.OneOf oneOf) {
                return REPLICAS.write(oneOf.choices());
            }
            return placement instanceof Dataset.Listed listed
                    ? REPLICAS.write(listed.replicas().stream().map(List::of).toList())
                    : BLOCK_COUNT.write(placement.blocks());
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.either(BLOCK_COUNT.jsonSchema(), REPLICAS.jsonSchema());
        }
    }

    /** One block's replica hosts, or several such lists for the seed to choose from. */
    private static final class Block implements Type<List<List<String>>> {
        private final Shape shape = new Shape("a block");
        private final Field<List<List<String>>> oneOf = shape.field(
                "oneOf", new ListOf<>(HOST_NAMES), List.of(), "Lists of replica hosts; the seed picks one.");

        @Override
        public List<List<String>> read(Value value) {
            if (!(value.node() instanceof Node.Mapping)) {
                return List.of(HOST_NAMES.read(value));
            }
            List<List<String>> choices = shape.read(value).get(oneOf);
            return choices.isEmpty() ? List.of(List.of()) : choices;
        }

        @Override
        public Node write(List<List<String>> choices) {
            return choices.size() == 1
                    ? HOST_NAMES.write(choices.get(0))
                    : new Draft().put(oneOf, choices).toNode();
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.either(HOST_NAMES.jsonSchema(), shape.jsonSchema());
        }
    }
}
