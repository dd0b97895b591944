package loiter.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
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

/** What the command does besides simulating, as a whole process, at two sizes. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 2)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class CommandScalingBenchmark {
    private static final String LOG = "sim-bench/target/event-log";

    @Param({"1", "10"})
    public int size;

    @Setup
    public void writeLog() throws IOException, InterruptedException {
        Files.deleteIfExists(Path.of(LOG));
        Processes.loiter("1g", "run", jobs(40 * size, 400 * size), "--json", "--event-log", LOG);
    }

    @Benchmark
    public String log() throws IOException, InterruptedException {
        return Processes.run("-Xmx1g", "./loiter", "run", LOG);
    }

    @Benchmark
    public String report() throws IOException, InterruptedException {
        return Processes.loiter("1g", "run", jobs(200 * size, 2000 * size), "--out", "sim-bench/target/out");
    }

    @Benchmark
    public String tune() throws IOException, InterruptedException {
        return Processes.loiter("1g", "tune", jobs(20, 20 * size));
    }

    /** Jobs of two stages and about 50 tasks, which keep the hosts fairly busy. */
    private static String jobs(int hosts, int jobs) {
        return Workloads.cluster(hosts / 10, 10) + """
                datasets: {d: {blocks: 20000}}
                rdds:
                  scan: {read: d, size: 4m, compute: {lognormal: {median: 3s, p95: 9s}}}
                  sums: {shuffle: scan, partitions: 10, compute: 2s}
                jobs: [{rdd: sums, blocks: {choice: [2, 10, 100]}, count: %s, every: {exponential: %sms}}]
                """.formatted(jobs, 30_000 / hosts);
    }
}
