package loiter.input;

import static loiter.input.Samples.SMALL;
import static loiter.input.Samples.assertOneProblem;
import static loiter.input.Samples.parse;
import static loiter.input.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.scenario.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    @TempDir
    Path folder;

    @Test
    void largeScenariosAreNormalUse() {
        Input input = with(
                parse(SMALL),
                "cluster.racks=250 ; cluster.hostsPerRack=40 ; datasets.logs.blocks=1e7 ; jobs.scan.count=25000 ; jobs.scan.blocks=200");
        assertThat(input.scenario().cluster().hosts()).hasSize(10_000);
    }

    @Test
    void aLongLineageNeedsNoDeepStack() {
        String chain = IntStream.range(0, 10_000)
                .mapToObj(i -> "  r" + i + ": {narrow: r" + (i + 1) + "}\n")
                .collect(Collectors.joining());
        Input input = parse(SMALL.replace("rdds:\n", "rdds:\n" + chain + "  r10000: {narrow: lines}\n"));
        assertThat(input.scenario().rdds().get(0).partitions()).isEqualTo(8);
    }

    @Test
    void refusesTooManyHostsAndTasks() {
        assertOneProblem(
                () -> with(parse(SMALL), "cluster.racks=1000 ; cluster.hostsPerRack=1000"), "limit of 200,000 hosts");
        assertOneProblem(() -> with(parse(SMALL), "cluster.hosts={name: h, count: 200000}"), "limit of 200,000 hosts");
        assertOneProblem(() -> with(parse(SMALL), "datasets.logs.blocks=1e8 ; jobs.scan.count=1e6"), "tasks", "limit");
    }

    @Test
    void refusesDeepNestingAlsoThroughAliases() {
        assertOneProblem(() -> parse("a: " + "[".repeat(100_000)), "limit of 50 levels");
        String chain = IntStream.range(0, 60)
                .mapToObj(i -> "x-" + i + ": &a" + (i + 1) + " [*a" + i + "]\n")
                .collect(Collectors.joining());
        assertOneProblem(() -> parse("x-: &a0 1\n" + chain), "limit of 50 levels");
    }

    @Test
    void refusesAliasesThatMultiply() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(i -> "x-" + i + ": &a" + (i + 1) + " [*a" + i + ", *a" + i + "]\n")
                .collect(Collectors.joining());
        assertOneProblem(() -> parse("x-: &a0 1\n" + doubling), "aliases", "limit");
    }

    @Test
    void refusesALongChainOfBases() throws IOException {
        for (int i = 0; i <= Limits.BASE_CHAIN + 1; i++) {
            Files.writeString(folder.resolve(i + ".yaml"), i == 0 ? SMALL : "base: " + (i - 1) + ".yaml");
        }
        assertThat(Input.open(folder.resolve(Limits.BASE_CHAIN + ".yaml"))
                        .scenario()
                        .rdds())
                .hasSize(1);
        assertOneProblem(() -> Input.open(folder.resolve((Limits.BASE_CHAIN + 1) + ".yaml")), "limit of 20 bases");
    }

    @Test
    void refusesAHugeFileOrLine() throws IOException {
        Path huge = folder.resolve("huge.yaml");
        try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
            sparse.setLength(Limits.FILE_BYTES + 1L);
        }
        assertOneProblem(() -> Input.open(huge), "limit of 128 MiB");
        Path conf = Files.writeString(folder.resolve("long.conf"), "spark.jars " + "x".repeat(Limits.LINE_LENGTH));
        assertOneProblem(() -> Input.readProperties(conf), "long.conf:1", "limit");
    }

    @Test
    void stopsAfterAHundredProblems() {
        String blocks = "[nowhere], ".repeat(5000);
        assertThat(Samples.problems(() -> parse(SMALL.replace("blocks: 8", "blocks: [" + blocks + "]"))))
                .hasSize(Limits.PROBLEMS + 1)
                .endsWith("test.yaml: stopped after 100 problems");
    }
}
