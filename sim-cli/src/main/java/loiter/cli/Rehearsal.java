package loiter.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loiter.cli.terminal.Terminal;

/** Loads the classes that common commands need, while the launcher's JVM records them for class-data sharing. */
public final class Rehearsal {
    private static final String SCENARIO = """
            name: rehearsal
            cluster: {racks: 2, hostsPerRack: 2, cores: 2}
            datasets:
              data: {blocks: 24, hosts: [r0h0], replication: 1}
            spark: {spark.locality.wait: 3s, spark.scheduler.mode: FAIR}
            rdds:
              lines: {read: data, compute: {uniform: [1s, 2s]}, cache: true, size: 8m}
              sums: {shuffle: lines, partitions: 4, compute: {lognormal: {median: 1s, p95: 2s}}}
            jobs:
              - {name: sums, rdd: sums, count: 2, every: {exponential: 5s}}
            """;

    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("loiter");
        String scenario =
                Files.writeString(folder.resolve("rehearsal.yaml"), SCENARIO).toString();
        String out = folder.resolve("out").toString();
        String log = folder.resolve("log").toString();
        int failures = rehearse("--help")
                + rehearse("run", scenario, "--set", "model.slowdown.ANY=2")
                + rehearse("run", scenario, "--out", out, "--event-log", log)
                + rehearse(
                        "run", scenario, "--json", "--set=cluster.manager=standalone", "--set=spark.speculation=true")
                + rehearse("run", log)
                + rehearse("sweep", scenario, "--vary", "spark.locality.wait=0,3s", "--seeds", "2", "--out", out)
                + rehearse("compare", scenario, "--seeds", "1", "--json");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
        if (failures > 0) {
            throw new IllegalStateException("A rehearsed command failed");
        }
    }

    private static int rehearse(String... args) {
        Terminal nowhere = new Terminal(OutputStream.nullOutputStream(), false, Map.of());
        return Main.execute(new Invocation(List.of(args), nowhere, Terminal.standardError(), Runners.LOCAL));
    }
}
