package loiter.bench;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The scenarios that Loiter, Spark's scheduler and SimGrid are compared on. Tasks take 1 to 3 s, and hosts have 8 cores. */
final class Workloads {
    static final int FAIR_JOB_TASKS = 200;

    private static final String MODEL = "model: {slowdown: {RACK_LOCAL: 2, ANY: 3}, overhead: 0ms}\n";
    private static final String COMPUTE = "compute: {uniform: [1s, 3s]}";
    private static final String FAIR = "spark: {spark.scheduler.mode: FAIR}\n";

    private Workloads() {}

    /** One job over blocks with three replicas each. */
    static String scan(int racks, int hostsPerRack, int tasks) {
        return blocks(racks, hostsPerRack, tasks) + "jobs: [{rdd: scan}]\n";
    }

    /** Jobs of 200 tasks that arrive at random on 100 hosts. */
    static String fairStream(int jobs) {
        return blocks(10, 10, 100_000) + FAIR + "jobs: [{rdd: scan, blocks: " + FAIR_JOB_TASKS + ", count: " + jobs
                + ", every: {exponential: 600ms}}]\n";
    }

    /** Jobs of 200 tasks, all submitted at once on 100 hosts, over 20 datasets. */
    static String fairBatch(int jobs) {
        return cluster(10, 10)
                + FAIR
                + MODEL
                + section("datasets", 20, i -> "d" + i + ": {blocks: " + FAIR_JOB_TASKS + "}")
                + section("rdds", 20, i -> "scan" + i + ": {read: d" + i + ", " + COMPUTE + "}")
                + section("jobs", jobs, i -> "- {name: job" + i + ", rdd: scan" + i % 20 + "}");
    }

    private static String blocks(int racks, int hostsPerRack, int blocks) {
        return cluster(racks, hostsPerRack) + MODEL + "datasets: {d: {blocks: " + blocks + "}}\n"
                + "rdds: {scan: {read: d, " + COMPUTE + "}}\n";
    }

    static String cluster(int racks, int hostsPerRack) {
        return "cluster: {racks: " + racks + ", hostsPerRack: " + hostsPerRack + ", cores: 8}\n";
    }

    static String section(String key, int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining("\n  ", key + ":\n  ", "\n"));
    }
}
