package loiter.scenario.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import loiter.conf.InvalidValueException;
import loiter.conf.Pool;
import loiter.conf.SparkKeys;
import loiter.scenario.InputException;
import loiter.scenario.Problem;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Shape;
import loiter.scenario.yaml.Node;
import loiter.scenario.yaml.Place;
import loiter.scenario.yaml.YamlPrinter;

/** A scenario as it was written, before it is read. Each change makes a new one. */
public record ScenarioTree(Node.Mapping root) {
    private static final String SPARK = ScenarioFormat.SPARK.name();
    private static final String POOLS = ScenarioFormat.POOLS.name();
    private static final String TRACE = ScenarioFormat.TRACE.name();
    private static final String BASE = ScenarioFormat.BASE.name();

    /** A row of a job table, with its time in nanoseconds and its sizes in bytes. */
    public record TraceRow(Place place, String name, long at, long input, long shuffle) {}

    /** Takes a document as a scenario, with a name for it in case it has none. */
    public static ScenarioTree of(Node document, String defaultName) {
        if (!(document instanceof Node.Mapping root) || root.entries().isEmpty()) {
            boolean isEmpty = document instanceof Node.Empty || document instanceof Node.Mapping;
            throw new InputException(new Problem(
                    document.place().file(),
                    (isEmpty ? "the file is empty" : "this is not a scenario")
                            + "; expected keys such as 'cluster:', 'rdds:' and 'jobs:'"));
        }
        String name = ScenarioFormat.NAME.name();
        Map<String, Node> entries = new LinkedHashMap<>();
        entries.put(name, new Node.Scalar(defaultName));
        entries.putAll((root.get(name) == null ? root.without(name) : root).entries());
        entries.keySet().removeIf(key -> key.startsWith(Shape.EXTENSION));
        return new ScenarioTree(new Node.Mapping(entries, root.place()));
    }

    /** This scenario over its base, which the function opens. Maps merge, and so do list items of one name. */
    public ScenarioTree overBase(Function<Node.Scalar, ScenarioTree> open) {
        Node base = root.get(BASE);
        if (base == null) {
            return this;
        }
        if (!(base instanceof Node.Scalar path)) {
            throw new InputException(base.place().problem(BASE, "expected the path of one file"));
        }
        return new ScenarioTree((Node.Mapping) ScenarioFormat.SHAPE.merge(open.apply(path).root, root.without(BASE)));
    }

    /**
     * Replaces the value at a dotted path. A Spark key is replaced in every application.
     *
     * @throws InvalidValueException if there is no such path, or Loiter does not model the Spark key
     */
    public ScenarioTree set(String path, Node value) {
        if (path.equals(BASE)) {
            throw new InvalidValueException("a base is named in a scenario file, not in a setting");
        }
        if (path.indexOf('.') > 0
                && SparkKeys.named(SparkSection.PREFIX + path) != null
                && root.get(path.substring(0, path.indexOf('.'))) == null) {
            throw new InvalidValueException("unknown key; did you mean '" + SparkSection.PREFIX + path + "'?");
        }
        ScenarioTree cleared = path.startsWith(SparkSection.PREFIX) ? withoutSparkKey(path) : this;
        return new ScenarioTree((Node.Mapping) ScenarioFormat.SHAPE.set(cleared.root, path, value));
    }

    /** Lays a whole configuration over every application's, with whatever keys it holds. */
    public ScenarioTree withSparkKeys(Node.Mapping settings) {
        ScenarioTree cleared = this;
        for (String name : settings.entries().keySet()) {
            cleared = SparkKeys.named(name) == null ? cleared : cleared.withoutSparkKey(name);
        }
        Node.Mapping own = Node.Mapping.orEmpty(cleared.root.get(SPARK), settings.place());
        return new ScenarioTree(
                cleared.root.with(SPARK, ScenarioFormat.SPARK.type().merge(own, settings)));
    }

    private ScenarioTree withoutSparkKey(String name) {
        return mapSparkSections(section -> SparkSection.without(section, name));
    }

    /**
     * Puts the pools of each allocation file in the place of its path. A file that the function does not find is left
     * for the reader to judge, since Spark needs it only in FAIR mode.
     *
     * @param replaces whether the file was named after the pools that are there, rather than beside them
     */
    public ScenarioTree withAllocationFiles(Function<Node.Scalar, Optional<List<Pool>>> open, boolean replaces) {
        String key = SparkKeys.SCHEDULER_ALLOCATION_FILE.name();
        return mapOwners(owner -> {
            if (!(owner.get(SPARK) instanceof Node.Mapping spark) || !(spark.get(key) instanceof Node.Scalar path)) {
                return owner;
            }
            Optional<List<Pool>> pools = open.apply(path);
            if (pools.isEmpty()) {
                return owner;
            }
            Node written =
                    AppFormat.writePools(new Draft(), pools.get()).toNode().get(POOLS);
            Node fromFile =
                    new Node.Mapping(Node.Mapping.orEmpty(written, path.place()).entries(), path.place());
            Node own = replaces ? null : owner.get(POOLS);
            return owner.with(SPARK, spark.without(key))
                    .with(
                            POOLS,
                            own == null ? fromFile : ScenarioFormat.POOLS.type().merge(fromFile, own));
        });
    }

    /** Puts the rows of the job table in the place of its path. */
    public ScenarioTree withJobTable(Function<Node.Scalar, List<TraceRow>> open) {
        String file = TraceFormat.FILE.name();
        Node given = root.get(TRACE);
        Node.Mapping trace =
                given instanceof Node.Scalar ? Node.Mapping.of(file, given) : Node.Mapping.orEmpty(given, root.place());
        if (!(trace.get(file) instanceof Node.Scalar path)) {
            return this;
        }
        List<Node> rows = new ArrayList<>();
        for (TraceRow row : open.apply(path)) {
            Draft draft = new Draft()
                    .put(TraceFormat.NAME, row.name())
                    .put(TraceFormat.AT, row.at())
                    .put(TraceFormat.INPUT, row.input())
                    .put(TraceFormat.SHUFFLE, row.shuffle());
            rows.add(new Node.Mapping(draft.toNode().entries(), row.place()));
        }
        return new ScenarioTree(
                root.with(TRACE, trace.without(file).with(TraceFormat.ROWS.name(), new Node.Sequence(rows))));
    }

    /** Where each Spark key that is set for all applications was written. */
    public Map<String, Place> sparkKeys() {
        Map<String, Place> places = new LinkedHashMap<>();
        Node.Mapping.orEmpty(root.get(SPARK), root.place())
                .entries()
                .forEach((key, value) -> places.put(key, value.place()));
        return places;
    }

    /** Whether no pinned executor takes its cores from its host. */
    public boolean executorsHaveOwnCores() {
        Node cluster = Node.Mapping.orEmpty(root.get(ScenarioFormat.CLUSTER.name()), root.place());
        return ListOf.items(cluster.get(ClusterFormat.EXECUTORS.name())).stream()
                .allMatch(executor -> executor.get(ExecutorFormat.CORES.name()) != null);
    }

    /** YAML text without the values of Spark keys that Loiter does not model, which may be secret. */
    public String toYaml() {
        return YamlPrinter.print(mapSparkSections(SparkSection::withholdUnmodelled).root);
    }

    private ScenarioTree mapSparkSections(UnaryOperator<Node.Mapping> change) {
        return mapOwners(owner ->
                owner.get(SPARK) instanceof Node.Mapping spark ? owner.with(SPARK, change.apply(spark)) : owner);
    }

    /** Changes each mapping that can have Spark settings and pools: the root, and each application. */
    private ScenarioTree mapOwners(UnaryOperator<Node.Mapping> change) {
        Node.Mapping changed = change.apply(root);
        Node apps = root.get(ScenarioFormat.APPS.name());
        if (apps == null) {
            return new ScenarioTree(changed);
        }
        List<Node> items = ListOf.items(apps).stream()
                .map(app -> app instanceof Node.Mapping mapping ? change.apply(mapping) : app)
                .toList();
        return new ScenarioTree(changed.with(ScenarioFormat.APPS.name(), new Node.Sequence(items, apps.place())));
    }
}
