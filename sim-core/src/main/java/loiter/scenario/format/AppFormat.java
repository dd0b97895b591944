package loiter.scenario.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.conf.SparkVersion;
import loiter.scenario.App;
import loiter.scenario.Job;
import loiter.scenario.Limits;
import loiter.scenario.Rdd;
import loiter.scenario.Spelling;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Named;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Type;
import loiter.scenario.schema.Types;
import loiter.scenario.schema.Value;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** Applications: the items of {@code apps}, or the one that a scenario's own {@code jobs} make. */
final class AppFormat {
    static final Shape SHAPE = new Shape("an application");
    static final Type<String> APP_NAME = Types.reference("application");

    private static final Shape POOL = new Shape("a pool");
    private static final Field<SchedulingMode> MODE = POOL.field(
            "mode",
            Types.constants(SchedulingMode.values()),
            SchedulingMode.FIFO,
            "How the pool's own task sets share its slots.");
    private static final Field<Integer> WEIGHT = POOL.field(
            "weight",
            Types.whole(Integer.MIN_VALUE, Integer.MAX_VALUE),
            1,
            "Its share of the slots, relative to other pools.");
    private static final Field<Integer> MIN_SHARE = POOL.field(
            "minShare",
            Types.whole(Integer.MIN_VALUE, Integer.MAX_VALUE),
            0,
            "The running tasks below which it goes first.");

    static final Field<String> NAME = SHAPE.field("name", Types.TEXT, "Its name.");
    private static final Field<Long> AT = SHAPE.field("at", Types.DURATION, 0L, "When it starts.");
    static final Field<Map<String, Value>> SPARK = SHAPE.field(
            "spark", new SparkSection(), Map.of(), "Spark's settings, with Spark's own keys and spellings.");
    static final Field<Map<String, Section>> POOLS = SHAPE.field(
            "pools",
            new Named<>(POOL, true),
            Map.of(),
            "The pools of the FAIR scheduler, as fairscheduler.xml declares them.");
    static final Field<List<Section>> JOBS =
            SHAPE.field("jobs", new ListOf<>(JobFormat.SHAPE), List.of(), "The actions that the driver runs.");

    private final SparkVersion version;
    private final Map<String, Rdd> rdds;
    private final Section scenario;
    private final Set<String> ignoredKeys = new TreeSet<>();
    private final Map<String, Value> sharedSettings;
    private final @Nullable List<Pool> sharedPools;

    /** Reads what all the applications of a scenario share. */
    AppFormat(Section scenario, SparkVersion version, Map<String, Rdd> rdds) {
        this.scenario = scenario;
        this.version = version;
        this.rdds = rdds;
        this.sharedSettings = SparkSection.modelled(scenario.get(SPARK), version, ignoredKeys);
        this.sharedPools = readPools(scenario);
    }

    /** The Spark keys so far that Loiter does not model, in order. */
    List<String> ignoredKeys() {
        return List.copyOf(ignoredKeys);
    }

    App readOnly(String name, List<Job> moreJobs) {
        return read(scenario, name, 0, sharedSettings, sharedPools, moreJobs);
    }

    App read(Section app) {
        Map<String, Value> settings = new LinkedHashMap<>(sharedSettings);
        SparkSection.modelled(app.get(SPARK), version, ignoredKeys).forEach((key, value) -> {
            settings.keySet().removeAll(SparkSection.namesOf(key));
            settings.put(key, value);
        });
        List<Pool> pools = readPools(app);
        return read(app, app.get(NAME, ""), app.get(AT), settings, pools == null ? sharedPools : pools, List.of());
    }

    private App read(
            Section app,
            String name,
            long at,
            Map<String, Value> settings,
            @Nullable List<Pool> pools,
            List<Job> moreJobs) {
        boolean isRecorded = scenario.has(ScenarioFormat.RECORDED);
        SparkConf conf = SparkRules.check(settings, version, isRecorded);
        List<Section> sections = app.get(JOBS);
        List<Job> jobs = JobFormat.read(sections, rdds);
        // A log names pools without declaring them, and may end before any job has.
        if (!isRecorded || pools != null) {
            warnOfPools(app, sections, jobs, conf, pools);
        }
        Set<String> ownNames = new HashSet<>();
        for (Job job : jobs) {
            ownNames.add(job.name());
        }
        for (Job job : moreJobs) {
            if (ownNames.contains(job.name())) {
                app.at(JOBS).problem("the trace has a job named '" + job.name() + "' too");
            }
        }
        jobs.addAll(moreJobs);
        if (ListOf.items(app.value().node().get(JOBS.name())).isEmpty()
                && !app.has(ScenarioFormat.TRACE)
                && !isRecorded) {
            app.lacks("at least one job in 'jobs'");
        }
        return new App(name, at, conf, pools, List.copyOf(jobs));
    }

    private static @Nullable List<Pool> readPools(Section owner) {
        List<Pool> pools = new ArrayList<>();
        for (Map.Entry<String, Section> entry : owner.get(POOLS).entrySet()) {
            Section pool = entry.getValue();
            pools.add(new Pool(entry.getKey(), pool.get(MODE), pool.get(WEIGHT), pool.get(MIN_SHARE)));
        }
        return pools.isEmpty() ? null : List.copyOf(pools);
    }

    /** Spark tolerates both mistakes, so they are no errors here. */
    private void warnOfPools(
            Section app, List<Section> sections, List<Job> jobs, SparkConf conf, @Nullable List<Pool> pools) {
        boolean isFair = conf.get(SparkKeys.SCHEDULER_MODE) == SchedulingMode.FAIR;
        String underFifo = "pools have no effect unless spark.scheduler.mode is FAIR";
        if (!isFair && pools != null) {
            (app.has(POOLS) ? app : scenario).at(POOLS).warn(underFifo);
            return;
        }
        Set<String> known = new LinkedHashSet<>();
        known.add(Pool.DEFAULT_NAME);
        for (Pool pool : pools == null ? List.<Pool>of() : pools) {
            known.add(pool.name());
        }
        Set<String> warned = new HashSet<>();
        for (int i = 0; i < jobs.size() && warned.size() < Limits.PROBLEMS; i++) {
            String pool = jobs.get(i).pool();
            if (pool != null && !isFair) {
                sections.get(i).at(JobFormat.POOL).warn(underFifo);
                return;
            }
            if (pool != null && !known.contains(pool) && warned.add(pool)) {
                sections.get(i)
                        .at(JobFormat.POOL)
                        .warn("the pool '" + pool + "' is not declared, so it is FIFO with weight 1, as in Spark"
                                + Spelling.suggestion(pool, known));
            }
        }
    }

    static Draft write(App app) {
        return writeContent(new Draft().put(NAME, app.name()).put(AT, app.at()), app);
    }

    static Draft writeContent(Draft draft, App app) {
        Node.Mapping settings = SparkSection.write(app.spark());
        if (!settings.entries().isEmpty()) {
            draft.putNode(SPARK, settings);
        }
        if (app.pools() != null) {
            writePools(draft, app.pools());
        }
        return draft.putList(JOBS, app.jobs().stream().map(JobFormat::write).toList());
    }

    /** A file without pools still makes the default pool FIFO, which an empty section would not. */
    static Draft writePools(Draft draft, List<Pool> pools) {
        return draft.putNamed(
                POOLS,
                pools.isEmpty() ? List.of(new Pool(Pool.DEFAULT_NAME, SchedulingMode.FIFO, 1, 0)) : pools,
                Pool::name,
                pool -> new Draft()
                        .put(MODE, pool.mode(), null)
                        .put(WEIGHT, pool.weight())
                        .put(MIN_SHARE, pool.minShare()));
    }
}
