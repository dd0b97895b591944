package loiter.bench;

import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.Loiter;
import loiter.metrics.Summary;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole runs under the default cost model, on 40 racks of 25 hosts. An operation is one task. */
@State(Scope.Benchmark)
@Fork(value = 1, jvmArgsAppend = "-Xmx1g")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.SECONDS)
public class DataMovementBenchmark {
    private static final int RACKS = 40;
    private static final int HOSTS_PER_RACK = 25;
    private static final int READS = 20_000;
    private static final int LOCAL_READS = 1_000_000;

    private static final String CLUSTER =
            "cluster: {racks: " + RACKS + ", hostsPerRack: " + HOSTS_PER_RACK + ", cores: 8}\n";

    private static final String SCAN = """
            rdds: {scan: {read: d, compute: {uniform: [1s, 3s]}}}
            jobs: [{name: scan, rdd: scan}]
            """;

    private final Loiter local = Loiter.parse(CLUSTER + SCAN + "datasets: {d: {blocks: " + LOCAL_READS + "}}");

    private final Loiter remote = Loiter.parse(storesApartFromCores() + SCAN);

    private final Loiter shuffle = Loiter.parse(CLUSTER + """
            datasets: {d: {blocks: READS}}
            rdds:
              map: {read: d, compute: {uniform: [1s, 3s]}}
              reduce: {shuffle: map, partitions: READS, compute: {uniform: [1s, 3s]}}
            jobs: [{name: sort, rdd: reduce}]
            """.replace("READS", String.valueOf(READS)));

    /** Every second host has only data, so that no read can be local. The others have 8,000 cores between them. */
    private static String storesApartFromCores() {
        int count = RACKS * HOSTS_PER_RACK;
        String hosts = IntStream.range(0, count)
                .mapToObj(host ->
                        "{name: h" + host + ", rack: r" + host / HOSTS_PER_RACK + ", cores: " + host % 2 * 16 + "}")
                .collect(Collectors.joining(", "));
        String stores =
                IntStream.range(0, count / 2).mapToObj(store -> "h" + 2 * store).collect(Collectors.joining(", "));
        return "cluster: {manager: standalone, nic: 1Gbps, uplink: 4Gbps, hosts: [" + hosts + "]}\n"
                + "datasets: {d: {blocks: " + READS + ", replication: 1, hosts: [" + stores + "]}}\n";
    }

    /** Tasks that read 128 MiB from their own host's disk. */
    @Benchmark
    @OperationsPerInvocation(LOCAL_READS)
    public Summary localReads() {
        return local.run();
    }

    /** Tasks that read 128 MiB through 1 Gbps links and 4 Gbps uplinks. */
    @Benchmark
    @OperationsPerInvocation(READS)
    public Summary remoteReads() {
        return remote.run();
    }

    /** A shuffle of 20,000 maps by 20,000 reducers. */
    @Benchmark
    @OperationsPerInvocation(2 * READS)
    public Summary bigShuffle() {
        return shuffle.run();
    }
}
