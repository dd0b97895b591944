package loiter.scenario.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import loiter.scenario.Dataset;
import loiter.scenario.Distribution;
import loiter.scenario.Job;
import loiter.scenario.Limits;
import loiter.scenario.Quantity;
import loiter.scenario.Rdd;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Types;
import org.jspecify.annotations.Nullable;

/** The {@code trace} section: a table of MapReduce-like jobs, each of which gets a dataset and RDDs of its own. */
final class TraceFormat {
    static final Shape SHAPE = new Shape("a trace");

    private static final Shape ROW = new Shape("a row of a trace");
    private static final Rdd.Compute USUAL_COST = new Rdd.AtRate(50e6);

    static final Field<String> FILE = SHAPE.field("file", Types.TEXT, "A job table in SWIM's layout.");
    static final Field<List<Section>> ROWS =
            SHAPE.field("rows", new ListOf<>(ROW), List.of(), "The jobs themselves, instead of a file.");
    private static final Field<Integer> SKIP =
            SHAPE.field("skip", Types.whole(0, Integer.MAX_VALUE), 0, "Leaves out this many jobs at the start.");
    private static final Field<Integer> FIRST =
            SHAPE.field("first", Types.whole(1, Integer.MAX_VALUE), Integer.MAX_VALUE, "Takes only this many jobs.");
    private static final Field<Double> SPEEDUP = SHAPE.field(
            "speedup", Types.amount(Quantity.NUMBER, 0.01, 1e9), 1.0, "Jobs arrive this many times as fast.");
    private static final Field<Double> SCALE = SHAPE.field(
            "scale",
            Types.amount(Quantity.NUMBER, 1e-9, 1e6),
            1.0,
            "A factor on every job's bytes, to fit another cluster.");
    private static final Field<Long> BLOCK_SIZE =
            SHAPE.field("blockSize", Types.SIZE, 128L << 20, "The most input of one map task.");
    private static final Field<Integer> REPLICATION = SHAPE.add(DatasetFormat.REPLICATION);
    private static final Field<Long> REDUCE_SIZE =
            SHAPE.field("reduceSize", Types.SIZE, 1L << 30, "The most shuffled bytes of one reduce task.");
    private static final Field<Rdd.Compute> MAP =
            SHAPE.field("map", RddFormat.COST, USUAL_COST, "What a map task computes: a time, or a rate.");
    private static final Field<Rdd.Compute> REDUCE =
            SHAPE.field("reduce", RddFormat.COST, USUAL_COST, "What a reduce task computes: a time, or a rate.");

    static final Field<String> NAME = ROW.field("name", Types.TEXT, "The job's name.");
    static final Field<Long> AT = ROW.field("at", Types.DURATION, 0L, "When it is submitted.");
    static final Field<Long> INPUT = ROW.field("input", Types.SIZE, 0L, "The bytes that it reads.");
    static final Field<Long> SHUFFLE = ROW.field("shuffle", Types.SIZE, 0L, "The bytes that it shuffles.");

    private final Map<String, Dataset> datasets;
    private final Map<String, Rdd> rdds;
    private final double scale;
    private final long blockSize;
    private final long reduceSize;
    private final int replication;
    private final Rdd.Compute map;
    private final Rdd.Compute reduce;

    private TraceFormat(Section trace, Map<String, Dataset> datasets, Map<String, Rdd> rdds) {
        this.datasets = datasets;
        this.rdds = rdds;
        scale = trace.get(SCALE);
        blockSize = positive(trace, BLOCK_SIZE);
        reduceSize = positive(trace, REDUCE_SIZE);
        replication = trace.get(REPLICATION);
        map = trace.get(MAP);
        reduce = trace.get(REDUCE);
    }

    private static long positive(Section trace, Field<Long> field) {
        long size = trace.get(field);
        if (size == 0) {
            trace.at(field).problem("must be above 0");
        }
        return size == 0 ? Limits.BYTES : size;
    }

    /** The jobs, of which the earliest comes at 0. Their datasets and RDDs are added to the scenario's. */
    static List<Job> read(Section trace, Map<String, Dataset> datasets, Map<String, Rdd> rdds) {
        TraceFormat format = new TraceFormat(trace, datasets, rdds);
        List<Section> all = trace.get(ROWS);
        List<Section> rows =
                all.stream().skip(trace.get(SKIP)).limit(trace.get(FIRST)).toList();
        if (all.isEmpty()) {
            trace.lacks("'file', a table with at least one job");
        } else if (rows.isEmpty()) {
            trace.at(SKIP).problem("leaves none of the " + all.size() + " jobs");
        }
        long start = rows.stream().mapToLong(row -> row.get(AT)).min().orElse(0);
        double speedup = trace.get(SPEEDUP);
        List<Job> jobs = new ArrayList<>();
        for (Section row : rows) {
            String name = row.require(NAME, "");
            long at = Math.min(Limits.DURATION, Math.round((row.get(AT) - start) / speedup));
            jobs.add(new Job(
                    name,
                    format.addLineage(name, row),
                    at,
                    List.of(),
                    Distribution.ZERO,
                    1,
                    Distribution.ZERO,
                    null,
                    null,
                    false,
                    null,
                    null));
        }
        return jobs;
    }

    /** Returns the name of the job's last RDD. */
    private String addLineage(String name, Section row) {
        double input = Math.min(Limits.BYTES, row.get(INPUT) * scale);
        double shuffled = Math.min(Limits.BYTES, row.get(SHUFFLE) * scale);
        String mapped = name + ".map";
        String reduced = name + ".reduce";
        if (datasets.containsKey(name) || rdds.containsKey(mapped) || rdds.containsKey(reduced)) {
            row.value().problem("the name '" + name + "' is taken by another job or a dataset");
        }
        int maps = tasks(row, input, blockSize);
        if (input > 0) {
            Dataset.Placement placement = new Dataset.Hdfs(maps, replication, List.of(), null, null);
            datasets.put(name, new Dataset(name, new Distribution.Fixed(Math.rint(input / maps)), placement));
        }
        Distribution written = new Distribution.Fixed(Math.rint(shuffled / maps));
        rdds.put(mapped, rdd(mapped, maps, input > 0 ? name : null, List.of(), map, written));
        if (shuffled == 0) {
            return mapped;
        }
        rdds.put(reduced, rdd(reduced, tasks(row, shuffled, reduceSize), null, List.of(mapped), reduce, null));
        return reduced;
    }

    private static int tasks(Section row, double bytes, long each) {
        double tasks = Math.max(1, Math.ceil(bytes / each));
        if (tasks > Limits.PARTITIONS) {
            row.value().problem("has " + Limits.exceeded("partitions", Limits.PARTITIONS));
            return 1;
        }
        return (int) tasks;
    }

    private static Rdd rdd(
            String name,
            int partitions,
            @Nullable String read,
            List<String> shuffle,
            Rdd.Compute compute,
            @Nullable Distribution size) {
        return new Rdd(
                name,
                partitions,
                read,
                List.of(),
                List.of(),
                shuffle,
                compute,
                size,
                null,
                Distribution.ZERO,
                null,
                Rdd.Prefer.USUAL,
                0,
                false,
                Rdd.StageCosts.NONE);
    }
}
