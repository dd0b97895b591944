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
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** SimGrid as a whole process. It hands out the same tasks with no scheduling logic, and times the same kind of reads. */
@BenchmarkMode(Mode.SingleShotTime)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@State(Scope.Benchmark)
public class SimGridBenchmark {
    static final int TASKS = 1_000_000;
    static final int READS = 20_000;

    static boolean isInstalled() {
        return Files.isDirectory(Path.of("/usr/include/simgrid"));
    }

    private static String tasks(int racks, int hostsPerRack, int tasks, int readMib)
            throws IOException, InterruptedException {
        return Processes.run(
                "",
                "sim-bench/simgrid/run.sh",
                "tasks",
                "" + racks,
                "" + hostsPerRack,
                "" + tasks,
                "" + readMib,
                "sleep");
    }

    @Setup
    public void compileDriver() throws IOException, InterruptedException {
        tasks(1, 2, 1, 0);
    }

    @Benchmark
    @Measurement(iterations = 3)
    public String hosts100() throws IOException, InterruptedException {
        return tasks(10, 10, TASKS, 0);
    }

    @Benchmark
    public String remoteReads() throws IOException, InterruptedException {
        return tasks(40, 25, READS, 128);
    }
}
