package loiter.bench;

import java.util.concurrent.TimeUnit;
import loiter.Loiter;
import loiter.experiment.Options;
import loiter.experiment.Runner;
import loiter.experiment.Sweep;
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

/** A warm sweep that is long enough for its start and its tail not to count, on one thread and on two. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseParallelGC")
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ThreadsBenchmark {
    @Param({"1", "2"})
    public int threads;

    @Setup
    public void warmUp() {
        sweep(20);
    }

    @Benchmark
    public Sweep sweep() {
        return sweep(500);
    }

    private Sweep sweep(int seeds) {
        return Loiter.parse(Workloads.scan(10, 10, 100_000))
                .with(Options.defaults().withSeeds(seeds).withRunner(Runner.threads(threads)))
                .sweep("spark.locality.wait=0,1s,3s,10s");
    }
}
