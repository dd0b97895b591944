package loiter.bench;

import java.util.concurrent.TimeUnit;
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

/** Each feature through the library, from YAML text to a summary, under the physical cost model, at two sizes. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx1g", "-XX:+UseParallelGC"})
@Warmup(iterations = 1, time = 3)
@Measurement(iterations = 1, time = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills in the fields
public class ScalingBenchmark {
    @Param
    public Feature feature;

    @Param({"1", "10"})
    public int size;

    private String yaml;

    @Setup
    public void write() {
        yaml = feature.yaml(size);
    }

    @Benchmark
    public Summary run() {
        return Loiter.parse(yaml).run();
    }
}
