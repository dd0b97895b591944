package loiter.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static loiter.input.Samples.SMALL;
import static loiter.input.Samples.assertOneProblem;
import static loiter.input.Samples.parse;
import static loiter.input.Samples.problems;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.scenario.Problem;
import loiter.scenario.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Scenarios as people write them, well or badly. */
class TypedInputTest {
    @TempDir
    Path folder;

    static List<String> samples(String prefix) throws IOException {
        try (Stream<Path> files = Files.list(Samples.FOLDER)) {
            return files.map(file -> file.getFileName().toString().replace(".yaml", ""))
                    .filter(name -> name.startsWith(prefix))
                    .sorted()
                    .toList();
        }
    }

    static List<String> typed() throws IOException {
        return samples("typed-");
    }

    static List<String> wrong() throws IOException {
        return samples("wrong-");
    }

    @ParameterizedTest
    @MethodSource
    void typed(String name) {
        Scenario clean = Samples.file("clean").scenario();
        assertThat(Samples.file(name).scenario())
                .usingRecursiveComparison()
                .withEqualsForType(TypedInputTest::meanTheSame, SparkConf.class)
                .ignoringCollectionOrderInFields("rdds")
                .isEqualTo(clean);
    }

    private static boolean meanTheSame(SparkConf one, SparkConf other) {
        return SparkKeys.all().stream().allMatch(key -> one.get(key).equals(other.get(key)));
    }

    /** The first line of each file lists the words that its message must have. */
    @ParameterizedTest
    @MethodSource
    void wrong(String name) throws IOException {
        String text = Files.readString(Samples.FOLDER.resolve(name + ".yaml"));
        String[] words = text.lines()
                .findFirst()
                .orElseThrow()
                .replace("# expect: error ", "")
                .split(" ", -1);
        assertThat(String.join("\n", problems(() -> parse(text)))).contains(words);
    }

    @Test
    void listsEveryProblemWithItsFileLineAndKey() {
        String yaml = """
                cluster: {racks: 2, hostsPerRack: 2, cores: many}
                spark: {spark.speculation.enabled: true}
                rdds:
                  a: {partitons: 4}
                  b: {narrow: [aa], compute: 2}
                jobs:
                  - {name: j, rdd: b, after: k}
                """;
        assertThat(problems(() -> parse(yaml)))
                .containsExactly(
                        "test.yaml:1: cluster.cores: expected a number such as 2 or 1.5, not 'many'",
                        "test.yaml:2: spark.speculation.enabled: Spark has no such key; did you mean 'spark.speculation'?",
                        "test.yaml:4: rdds.a.partitons: unknown key 'partitons'; did you mean 'partitions'?",
                        "test.yaml:5: rdds.b.narrow.0: there is no RDD 'aa'; did you mean 'a'?",
                        "test.yaml:5: rdds.b.compute: '2' needs a unit: expected a duration such as 250ms, 1.5s, 10min or 2h",
                        "test.yaml:7: jobs.j.after: there is no job 'k'; did you mean 'j'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            compute: 1s         | compute: [1s, 3s]                   | has 2 values for 8 partitions
            compute: 1s         | compute: {uniform: [3s, 1s]}        | the lower first
            compute: 1s         | compute: {lognormal: {median: 1s}}  | needs 'p95'
            compute: 1s         | compute: {unifrom: [1s, 2s]}        | did you mean 'uniform'
            compute: 1s         | compute: -1s                        | at least 0s
            compute: 1s         | compute:1s                          | space after the colon
            compute: 1s         | partitions: 3                       | the blocks of its dataset, which make 8
            compute: 1s         | cache: MEMORY_ONYL                  | did you mean 'MEMORY_ONLY'
            blocks: 8           | blocks: 1.000                       | digits alone
            blocks: 8           | blocks: [[r0h0], [r9h0]]            | there is no host 'r9h0'
            blocks: 8           | blocks: 1e12                        | limit
            , cores: 2          | ``                                  | needs 'cores'
            cores: 2            | cores: 2, manager: mesos            | yarn, standalone, kubernetes
            cores: 2            | cores: 2, hosts: [{name: a}, {name: a}] | two hosts named 'a'
            rdd: lines          | rdd: lines, partitions: 4           | list of partition numbers
            rdd: lines          | rdd: lines, partitions: [8]         | only the partitions 0 to 7
            rdd: lines          | rdd: lines, mapStage: true          | one 'shuffle' parent
            rdd: lines}         | rdd: lines                          | not valid YAML
            jobs:               | events: {killHost: r0h9}\\njobs:    | there is no host 'r0h9'
            jobs:               | events: {at: 1s}\\njobs:            | needs an action
            jobs:               | events: {cancelJob: scam}\\njobs:   | did you mean 'scan'
            jobs:               | events: {killHost: random, every: 1s}\\njobs: | needs 'count'
            jobs:               | spark: {locality.wait: 1s}\\njobs:  | did you mean 'spark.locality.wait'
            jobs:               | spark: {spark.locality.wait.host: 1s}\\njobs: | no such key
            jobs:               | spark: {spark.task.cpus: 4, spark.executor.cores: 2}\\njobs: | must not be above
            jobs:               | spark.speculation: true\\njobs:     | go under 'spark:'
            jobs:               | sparkVersion: latest\\njobs:        | such as 3.5
            jobs:               | ---\\njobs:                         | second document
            """)
    void oneMistakeIsOneProblem(String right, String wrong, String message) {
        assertOneProblem(() -> parse(SMALL.replace(right, wrong.replace("\\n", "\n"))), message);
    }

    @Test
    void aMapStageCannotSampleACachedRdd() {
        String settings = "rdds.counts.cache=true ; apps.etl.jobs.maps.blocks=2";
        assertOneProblem(() -> Samples.with(Samples.file("everything"), settings), "maps.blocks", "cached 'counts'");
    }

    @Test
    void jobsCannotWaitForEachOther() {
        String yaml = SMALL.replace("rdd: lines", "rdd: lines, after: b") + "  - {name: b, rdd: lines, after: scan}";
        assertOneProblem(() -> parse(yaml), "cycle scan -> b -> scan");
    }

    @Test
    void emptySectionsQuotedNumbersAndAnchorHoldersChangeNothing() {
        String yaml = "---\nx-size: &size '8'\n" + SMALL.replace("blocks: 8", "blocks: *size")
                + "spark:\npools: {}\nevents: []\nmodel:\n...\n";
        assertThat(parse(yaml).scenario()).isEqualTo(parse(SMALL).scenario());
    }

    @Test
    void readsAnyScriptFromAPathWithSpacesInUtf16() throws IOException {
        Path file = Files.writeString(folder.resolve("my cluster.YML"), SMALL.replace("lines", "строки😀"), UTF_16);
        Scenario scenario = Input.open(file).scenario();
        assertThat(scenario.name()).isEqualTo("my cluster");
        assertThat(scenario.rdds().get(0).name()).isEqualTo("строки😀");
    }

    @Test
    void saysWhyAFileCannotBeRead() throws IOException {
        Path latin = Files.writeString(folder.resolve("latin.yaml"), SMALL.replace("scan", "Zürich"), ISO_8859_1);
        assertOneProblem(() -> Input.open(latin), "not UTF-8");
        assertOneProblem(() -> Input.open(folder.resolve("absent.yaml")), "absent.yaml: no such file");
    }

    @Test
    void whatSparkToleratesIsAWarning() {
        Input fifo = parse(SMALL + "pools: {etl: {weight: 2}}\nevents: [{cancelGroup: nightly}, {cancelStage: 99}]");
        assertThat(fifo.warnings()).extracting(Problem::key).containsExactly("pools", "events.0.cancelGroup");
        Input fair = Samples.with(fifo, "spark.scheduler.mode=FAIR ; jobs.scan.pool=elt ; events=[]");
        assertThat(fair.warnings()).singleElement().asString().contains("not declared", "did you mean 'etl'");
    }

    @Test
    void messagesCannotSteerATerminal() {
        assertOneProblem(() -> parse(SMALL + "\"\\e[2J\": 1"), "unknown key '<U+001B>[2J'");
    }

    @Test
    void aNoBreakSpaceIsNamed() {
        assertOneProblem(
                () -> parse(SMALL.replace("datasets:", "seed:\u00a01\ndatasets:")),
                "not valid YAML",
                "line 2 has a no-break space");
        assertOneProblem(() -> parse(SMALL.replace(" compute", "\u00a0compute")), "'<U+00A0>compute'");
    }
}
