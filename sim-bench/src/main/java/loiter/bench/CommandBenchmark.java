package loiter.bench;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** The command as a whole process, from the launcher's start to its exit. */
@BenchmarkMode(Mode.SingleShotTime)
@Fork(1)
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class CommandBenchmark {
    static final int MANY_TASKS = 10_000_000;
    static final int FAIR_JOBS = 25_000;

    @Benchmark
    public String hosts100() throws IOException, InterruptedException {
        return Processes.loiter("1g", "run", Workloads.scan(10, 10, MANY_TASKS), "--json");
    }

    @Benchmark
    public String hosts10000() throws IOException, InterruptedException {
        return Processes.loiter("1g", "run", Workloads.scan(250, 40, MANY_TASKS), "--json");
    }

    @Benchmark
    public String fairStream() throws IOException, InterruptedException {
        return Processes.loiter("1g", "run", Workloads.fairStream(FAIR_JOBS), "--json");
    }

    @Benchmark
    public String millionTasks() throws IOException, InterruptedException {
        return Processes.loiter("256m", "run", Workloads.scan(100, 10, 1_000_000));
    }

    @Benchmark
    public String millionTasksWithOut() throws IOException, InterruptedException {
        return Processes.loiter("256m", "run", Workloads.scan(100, 10, 1_000_000), "--out", "sim-bench/target/out");
    }

    @Benchmark
    public String thousandRuns() throws IOException, InterruptedException {
        return Processes.loiter(
                "1g",
                "sweep",
                Workloads.scan(10, 10, 10_000),
                "--vary",
                "spark.locality.wait=0,1s,3s,10s",
                "--seeds",
                "250");
    }

    @Benchmark
    @Measurement(iterations = 10)
    public String smallRun() throws IOException, InterruptedException {
        return Processes.loiter("1g", "run", Workloads.scan(2, 4, 200));
    }

    @Benchmark
    @Measurement(iterations = 10)
    public String bareJvm() throws IOException, InterruptedException {
        return Processes.run("", "java", "--list-modules");
    }
}
