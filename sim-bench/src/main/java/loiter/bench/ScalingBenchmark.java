package loiter.bench;

import java.util.concurrent.TimeUnit;
import loiter.Loiter;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Each feature through the library, from YAML text to a summary, under the physical cost model. Ten runs alternate with
 * one at ten times the size, so that both meet the same compiled code and the same load on the machine.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx1g", "-XX:+UseParallelGC"})
@Warmup(iterations = 1, time = 4)
@Measurement(iterations = 1, time = 5)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills in the fields
public class ScalingBenchmark {
    private static final int FACTOR = 10;

    @Param
    public Feature feature;

    private String small;
    private String large;

    /** The mean time of one run at each size. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Times {
        private long smallNanos;
        private long largeNanos;
        private int turns;

        @Setup(Level.Iteration)
        public void reset() {
            smallNanos = 0;
            largeNanos = 0;
            turns = 0;
        }

        public double smallMillis() {
            return smallNanos / 1e6 / turns / FACTOR;
        }

        public double largeMillis() {
            return largeNanos / 1e6 / turns;
        }
    }

    @Setup
    public void write() {
        small = feature.yaml(1);
        large = feature.yaml(FACTOR);
    }

    @Benchmark
    public void run(Times times, Blackhole results) {
        long start = System.nanoTime();
        for (int i = 0; i < FACTOR; i++) {
            results.consume(Loiter.parse(small).run());
        }
        long between = System.nanoTime();
        results.consume(Loiter.parse(large).run());
        times.smallNanos += between - start;
        times.largeNanos += System.nanoTime() - between;
        times.turns++;
    }
}
