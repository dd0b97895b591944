package loiter.bench;

import static loiter.bench.Workloads.cluster;
import static loiter.bench.Workloads.section;

import java.util.stream.IntStream;

/** A scenario for each feature, at any size. The size multiplies the tasks, and with them what the feature has to handle. */
public enum Feature {
    DEEP_DAG,
    WIDE_DAG,
    BIG_SHUFFLE,
    CACHE_PRESSURE,
    SPECULATION,
    FAULTS,
    EXCLUSION,
    DYNAMIC_ALLOCATION,
    MANY_POOLS,
    LONG_QUEUE,
    MANY_APPS,
    SMALL_JOBS_ON_MANY_HOSTS,
    IDLE_STRETCHES,
    LISTED_BLOCKS;

    private static final String TASK = "compute: {lognormal: {median: 2s, p95: 6s}}";

    String yaml(int size) {
        return switch (this) {
            case DEEP_DAG ->
                cluster(2, 5)
                        + section(
                                "rdds",
                                300 * size,
                                i -> "r" + i + ": {partitions: 40, size: 1m, " + TASK
                                        + (i == 0 ? "}" : ", shuffle: r" + (i - 1) + "}"))
                        + "jobs: [{rdd: r" + (300 * size - 1) + "}]";
            case WIDE_DAG ->
                cluster(2, 5)
                        + section("rdds", 300 * size, i -> "r" + i + ": {partitions: 40, size: 1m, " + TASK + "}")
                        + "  all: {partitions: 8, shuffle: "
                        + IntStream.range(0, 300 * size).mapToObj(i -> "r" + i).toList() + "}\n"
                        + "jobs: [{rdd: all}]";
            case BIG_SHUFFLE ->
                scan(size, 2000 * size, "size: 20m") + "  sorted: {shuffle: scan, partitions: " + 2000 * size + ", "
                        + TASK + "}\njobs: [{rdd: sorted}]";
            case CACHE_PRESSURE ->
                scan(size, 4000 * size, "cache: MEMORY_AND_DISK") + "  pass: {narrow: scan, " + TASK
                        + "}\njobs: [{rdd: pass, count: 4, after: pass}]";
            case SPECULATION ->
                scan(size, 20_000 * size, "size: 0")
                        + "jobs: [{rdd: scan}]\nmodel: {jitter: {lognormal: {median: 1, p95: 4}}}\n"
                        + "spark: {spark.speculation: true, spark.speculation.quantile: 0.5}";
            case FAULTS ->
                scan(size, 10_000 * size, "size: 1m")
                        + "  sorted: {shuffle: scan, partitions: 1000, " + TASK + "}\njobs: [{rdd: sorted}]\n"
                        + "events: [{killExecutor: random, count: " + 10 * size + ", every: {exponential: "
                        + 10_000 / size + "ms}}]";
            case EXCLUSION ->
                scan(size, 20_000 * size, "size: 0")
                        + "jobs: [{rdd: scan}]\nspark: {spark.excludeOnFailure.enabled: true}\n"
                        + "events: [{failTask: random, count: " + 20 * size + ", every: {exponential: " + 10_000 / size
                        + "ms}}]";
            case DYNAMIC_ALLOCATION ->
                scan(size, 2000 * size, "size: 0")
                        + "jobs: [{rdd: scan, count: 10, every: 5min}]\n"
                        + "spark: {spark.dynamicAllocation.enabled: true, spark.executor.cores: 2}";
            case MANY_POOLS ->
                scan(1, 40, "size: 0")
                        + section("jobs", 300 * size, i -> "- {name: j" + i + ", rdd: scan, pool: p" + i + "}")
                        + "spark: {spark.scheduler.mode: FAIR}";
            case LONG_QUEUE ->
                scan(1, 5000, "size: 0")
                        + "jobs: [{rdd: scan, blocks: 30, count: " + 400 * size + "}]\n"
                        + "spark: {spark.speculation: true, spark.excludeOnFailure.enabled: true}";
            case MANY_APPS ->
                scan(2, 200, "size: 0")
                        + section(
                                "apps", 50 * size, i -> "- {name: a" + i + ", at: " + 5 * i + "s, jobs: [{rdd: scan}]}")
                        + "spark: {spark.executor.instances: 10, spark.executor.cores: 4}";
            case SMALL_JOBS_ON_MANY_HOSTS ->
                scan(20 * size, 10_000, "size: 0") + "jobs: [{rdd: scan, blocks: 4, count: " + 3000 * size
                        + ", every: {exponential: 100ms}}]";
            case IDLE_STRETCHES ->
                scan(1, 20, "size: 0")
                        + "jobs: [{rdd: scan, count: " + 300 * size + ", every: 1d}]\n"
                        + "spark: {spark.speculation: true, spark.dynamicAllocation.enabled: true}";
            case LISTED_BLOCKS ->
                cluster(2, 25)
                        + "datasets: {d: {blocks: "
                        + IntStream.range(0, 20_000 * size)
                                .mapToObj(i -> "[r0h" + i % 25 + ", r1h" + i % 23 + "]")
                                .toList()
                        + "}}\n"
                        + "rdds: {scan: {read: d, " + TASK + "}}\njobs: [{rdd: scan}]";
        };
    }

    /** Ends within the RDDs, so that more can follow. */
    private static String scan(int fiftiesOfHosts, int blocks, String more) {
        return cluster(2 * fiftiesOfHosts, 25) + "datasets: {d: {blocks: " + blocks + "}}\n"
                + "rdds:\n  scan: {read: d, " + TASK + ", " + more + "}\n";
    }
}
