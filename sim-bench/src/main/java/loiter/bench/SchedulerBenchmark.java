package loiter.bench;

import java.util.concurrent.TimeUnit;
import loiter.input.Input;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import loiter.spark.reference.Environment;
import loiter.spark.reference.SparkSimulation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Loiter's scheduler and Spark's, warm, each driving the same simulated cluster on one thread. An operation is a task,
 * so the score is tasks a second and the normalized allocation is bytes for each task.
 */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx3g", "-XX:+UseSerialGC", "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED"})
@OperationsPerInvocation(SchedulerBenchmark.TASKS)
@OutputTimeUnit(TimeUnit.SECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills in the fields
public class SchedulerBenchmark {
    static final int TASKS = 100_000;

    @Param({"hosts100", "hosts1000", "fair500"})
    public String workload;

    private Scenario scenario;

    /** Spark's context, which takes seconds to start. */
    @State(Scope.Benchmark)
    public static class Spark {
        final Environment environment = new Environment();

        @TearDown
        public void stop() {
            environment.close();
        }
    }

    @Setup
    public void read() {
        String yaml =
                switch (workload) {
                    case "hosts100" -> Workloads.scan(10, 10, TASKS);
                    case "hosts1000" -> Workloads.scan(100, 10, TASKS);
                    default -> Workloads.fairBatch(TASKS / Workloads.FAIR_JOB_TASKS);
                };
        scenario = Input.parse(workload, yaml).scenario();
    }

    @Benchmark
    @Warmup(iterations = 3, time = 1)
    @Measurement(iterations = 3, time = 1)
    public Summary loiter() {
        Summarizer summarizer = new Summarizer();
        Simulation.run(scenario, summarizer);
        return summarizer.summary();
    }

    @Benchmark
    @Warmup(iterations = 1, time = 10)
    @Measurement(iterations = 1, time = 5)
    public void spark(Spark spark) {
        SparkSimulation.run(spark.environment, scenario);
    }
}
