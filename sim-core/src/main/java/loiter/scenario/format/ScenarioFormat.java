package loiter.scenario.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loiter.conf.SparkVersion;
import loiter.scenario.App;
import loiter.scenario.Cluster;
import loiter.scenario.Dataset;
import loiter.scenario.Job;
import loiter.scenario.Limits;
import loiter.scenario.Model;
import loiter.scenario.PolicyChoice;
import loiter.scenario.Problem;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Named;
import loiter.scenario.schema.Reading;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Types;
import loiter.scenario.schema.Value;
import loiter.scenario.yaml.Node;

/** A whole scenario file. */
public final class ScenarioFormat {
    static final Shape SHAPE = new Shape("a scenario");

    static final Field<String> NAME = SHAPE.field("name", Types.TEXT, "Its name; by default that of its file.");
    static final Field<Section> CLUSTER =
            SHAPE.field("cluster", ClusterFormat.SHAPE, "The machines, and who places executors on them.");
    static final Field<Map<String, Section>> DATASETS =
            SHAPE.field("datasets", new Named<>(DatasetFormat.SHAPE, false), Map.of(), "The blocks that RDDs read.");
    static final Field<Map<String, Section>> RDDS =
            SHAPE.field("rdds", new Named<>(RddFormat.SHAPE, false), Map.of(), "The lineage, in any order.");
    static final Field<List<Section>> JOBS = SHAPE.add(AppFormat.JOBS);
    static final Field<Map<String, Value>> SPARK = SHAPE.add(AppFormat.SPARK);
    static final Field<Map<String, Section>> POOLS = SHAPE.add(AppFormat.POOLS);
    static final Field<List<Section>> APPS =
            SHAPE.field("apps", new ListOf<>(AppFormat.SHAPE), List.of(), "Several applications, instead of jobs.");
    static final Field<Section> TRACE = SHAPE.field("trace", TraceFormat.SHAPE, "Jobs from a table.");
    static final Field<List<Section>> EVENTS =
            SHAPE.field("events", new ListOf<>(EventFormat.SHAPE), List.of(), "Faults, and requests from outside.");
    static final Field<PolicyChoice> POLICY = SHAPE.field(
            "policy",
            new PolicyFormat(),
            PolicyChoice.DELAY,
            "The scheduling policy: a name, or its name and parameters.");
    static final Field<Section> MODEL = SHAPE.field("model", ModelFormat.SHAPE, "What tasks cost.");
    static final Field<Section> RECORDED =
            SHAPE.field("recorded", RecordedFormat.SHAPE, "What the event log said, if the scenario was imported.");
    static final Field<Long> SEED = SHAPE.field("seed", Types.LONG, 1L, "Every random draw follows from it.");
    static final Field<String> SPARK_VERSION = SHAPE.field(
            "sparkVersion",
            Types.TEXT,
            SparkVersion.LATEST.toString(),
            "Picks Spark's defaults and its locality timer.");
    static final Field<String> BASE = SHAPE.field("base", Types.TEXT, "A scenario or an event log to start from.");
    private static final Field<Integer> VERSION =
            SHAPE.field("version", Types.whole(1, Integer.MAX_VALUE), 1, "The version of this format: 1.");

    private static final Pattern RELEASE = Pattern.compile("v?([1-9][0-9]?)(?:\\.([0-9]{1,2})(?:[-.].*)?)?");

    private ScenarioFormat() {}

    /**
     * Reads and checks a tree that refers to no other file.
     *
     * @param earlier problems that were found on the way to the tree
     * @throws loiter.scenario.InputException with those and every other
     */
    public static Checked read(Node.Mapping tree, List<Problem> earlier) {
        Reading reading = new Reading(earlier);
        Section root = SHAPE.read(reading.root(tree));
        if (root.get(VERSION) != 1) {
            root.at(VERSION).problem("this Loiter reads version 1 of the format; Spark's version is 'sparkVersion'");
        }
        String name = root.require(NAME, "");
        SparkVersion version = readSparkVersion(root);
        List<Section> appSections = declareApps(root, name);
        Map<String, Section> rddSections = declare(root, RDDS, "RDD");
        String firstApp = appSections.isEmpty() ? name : appSections.get(0).get(AppFormat.NAME, "");
        Cluster cluster = ClusterFormat.read(root.section(CLUSTER), firstApp);
        Map<String, Dataset> datasets = new LinkedHashMap<>();
        for (Map.Entry<String, Section> entry :
                declare(root, DATASETS, "dataset").entrySet()) {
            datasets.put(entry.getKey(), DatasetFormat.read(entry.getKey(), entry.getValue()));
        }
        Map<String, Rdd> rdds = RddFormat.read(rddSections, datasets);

        AppFormat appFormat = new AppFormat(root, version, rdds);
        List<App> apps = new ArrayList<>();
        for (Section app : appSections) {
            apps.add(appFormat.read(app));
        }
        if (apps.isEmpty()) {
            apps.add(appFormat.readOnly(
                    name, root.has(TRACE) ? TraceFormat.read(root.section(TRACE), datasets, rdds) : List.of()));
        }
        checkTaskCount(root, apps, rdds);
        Model model = ModelFormat.read(root.section(MODEL));
        Scenario scenario = new Scenario(
                name,
                root.get(SEED),
                version,
                cluster,
                List.copyOf(datasets.values()),
                List.copyOf(rdds.values()),
                List.copyOf(apps),
                EventFormat.read(root.get(EVENTS), cluster, model, rdds, apps),
                root.get(POLICY),
                model,
                root.has(RECORDED) ? RecordedFormat.read(root.section(RECORDED), version) : null);
        reading.finish();
        return new Checked(scenario, reading.warnings(), appFormat.ignoredKeys(), reading.idle());
    }

    private static SparkVersion readSparkVersion(Section root) {
        Matcher release = RELEASE.matcher(root.get(SPARK_VERSION).strip());
        if (!release.matches()) {
            root.at(SPARK_VERSION).problem("expected a release of Spark, such as 3.5 or 4.3");
            return SparkVersion.LATEST;
        }
        int minor = release.group(2) == null ? 0 : Integer.parseInt(release.group(2));
        SparkVersion version = new SparkVersion(Integer.parseInt(release.group(1)), minor);
        if (!SparkVersion.LATEST.isAtLeast(version.major(), version.minor())) {
            root.at(SPARK_VERSION).warn("the newest Spark whose rules Loiter knows is " + SparkVersion.LATEST);
        }
        return version;
    }

    private static List<Section> declareApps(Section root, String scenarioName) {
        Reading reading = root.value().reading();
        List<Section> apps = root.get(APPS);
        for (Section app : apps) {
            String name = app.require(AppFormat.NAME, "");
            if (!reading.declare("application", name) && !name.isEmpty()) {
                app.value().problem("there are two applications named '" + name + "'");
            }
        }
        if (apps.isEmpty()) {
            reading.declare("application", scenarioName);
        } else if (!root.get(JOBS).isEmpty() || root.has(TRACE)) {
            root.excludes(APPS, JOBS, TRACE);
        }
        return apps;
    }

    /** Declares even the names whose values are bad, so that their users are not blamed too. */
    private static Map<String, Section> declare(Section root, Field<Map<String, Section>> field, String kind) {
        Reading reading = root.value().reading();
        Node named = root.value().node().get(field.name());
        if (named instanceof Node.Mapping) {
            for (Value entry : root.at(field).entries(kind)) {
                reading.declare(kind, entry.key());
            }
        } else if (named != null) {
            reading.giveUpOn(kind);
        }
        return root.get(field);
    }

    /** Counts only the last stage of each job, which every copy has to run. */
    private static void checkTaskCount(Section root, List<App> apps, Map<String, Rdd> rdds) {
        double tasks = 0;
        for (App app : apps) {
            for (Job job : app.jobs()) {
                Rdd rdd = rdds.get(job.rdd());
                double each = rdd == null || job.mapStage() ? 1 : rdd.partitions();
                if (job.blocks() != null) {
                    each = Math.min(each, job.blocks().mean());
                } else if (job.partitions() != null) {
                    each = job.partitions().size();
                }
                tasks += each * job.count();
            }
        }
        if (tasks > Limits.TASKS) {
            root.at(root.has(APPS) ? APPS : JOBS).problem("the jobs have " + Limits.exceeded("tasks", Limits.TASKS));
        }
    }

    /** The JSON Schema of the format, for editors. */
    public static String jsonSchema() {
        return SHAPE.jsonSchema().document("Loiter scenario");
    }
}
