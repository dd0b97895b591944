package loiter.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.eventlog.write.EventLogWriter;
import loiter.input.Input;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Loads a plain event log of about 1 GB in a 512 MiB heap, all the way to a checked scenario. */
@State(Scope.Benchmark)
@Fork(value = 1, jvmArgsAppend = "-Xmx512m")
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.SECONDS)
public class EventLogBenchmark {
    private static final String WORKLOAD = """
            cluster: {racks: 5, hostsPerRack: 20, cores: 8}
            datasets: {logs: {blocks: 4000}}
            rdds:
              lines: {read: logs, compute: {lognormal: {median: 4s, p95: 9s}}, size: 10m}
              counts: {shuffle: [lines], partitions: 1000, compute: {uniform: [1s, 3s]}}
            jobs: [{name: count, rdd: counts, count: 50, after: count, delay: 1s}]
            model: {slowdown: {RACK_LOCAL: 1.2, ANY: 1.5}}
            """;

    /** A real task's end lists about this many accumulators, which are most of a log's bytes. */
    private static final int ACCUMULATORS = 22;

    private Path log = Path.of("");

    /** Its rate is the figure to read. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Loaded {
        public long megabytes;
    }

    @Setup(Level.Trial)
    public void writeLog() throws IOException {
        Scenario scenario = Input.parse("large.yaml", WORKLOAD).scenario();
        Path lean = Files.createTempFile("loiter-lean", "");
        try (EventLogWriter writer = new EventLogWriter(scenario, Files.newOutputStream(lean))) {
            Simulation.run(scenario, writer);
        }
        String accumulators = IntStream.range(0, ACCUMULATORS)
                .mapToObj(id -> "{\"ID\":" + id + ",\"Name\":\"internal.metrics.executorDeserializeTime\","
                        + "\"Update\":3391830,\"Value\":54888252,\"Internal\":true,\"Count Failed Values\":true}")
                .collect(Collectors.joining(",", "\"Accumulables\":[", "]"));
        log = Files.createTempFile("loiter-log", "");
        try (BufferedReader in = Files.newBufferedReader(lean);
                Writer out = Files.newBufferedWriter(log)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                out.append(line.contains("TaskEnd") ? line.replace("\"Accumulables\":[]", accumulators) : line)
                        .append('\n');
            }
        }
        Files.delete(lean);
    }

    @Benchmark
    public Input load(Loaded loaded) throws IOException {
        loaded.megabytes += Files.size(log) / 1_000_000;
        return Input.open(log);
    }

    @TearDown(Level.Trial)
    public void deleteLog() throws IOException {
        Files.delete(log);
    }
}
