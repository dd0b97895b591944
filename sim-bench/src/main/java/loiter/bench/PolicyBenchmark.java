package loiter.bench;

import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import loiter.Loiter;
import loiter.metrics.Summary;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole runs of 100,000 tasks on 1,000 hosts under each built-in policy, to be read beside {@code delay}'s. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx1g", "-XX:+UseSerialGC"})
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills in the fields
public class PolicyBenchmark {
    private static final String SCAN = Workloads.cluster(40, 25) + """
            spark: {spark.scheduler.mode: FAIR}
            datasets: {d: {blocks: 100000}}
            rdds: {scan: {read: d, compute: {uniform: [1s, 3s]}}}
            jobs: [{rdd: scan}]
            model: {slowdown: {RACK_LOCAL: 2, ANY: 3}}
            """;

    @Param({"delay", "no-delay", "skip-count", "matchmaking", "min-cost", "shortest-first", "critical-path", "adaptive"
    })
    public String policy;

    /** One job; one whose data is on a single rack; a stream of 2,000 jobs; and 500 jobs at once. */
    @Param({"scan", "skewed", "stream", "batch"})
    public String workload;

    private Loiter loiter;

    @Setup
    public void read() {
        Loiter scan = Loiter.parse(SCAN).with("policy", policy);
        loiter = switch (workload) {
            case "scan" -> scan;
            case "skewed" ->
                scan.with(
                        "datasets.d.hosts",
                        IntStream.range(0, 25)
                                .mapToObj(host -> "r0h" + host)
                                .toList()
                                .toString());
            case "stream" -> scan.with("jobs.0", "{rdd: scan, blocks: 50, count: 2000, every: {exponential: 16ms}}");
            default -> scan.with("jobs.0", "{rdd: scan, blocks: 200, count: 500}");
        };
    }

    @Benchmark
    public Summary run() {
        return loiter.run();
    }
}
