package loiter.input;

import static loiter.engine.Time.SECOND;
import static loiter.input.Samples.SMALL;
import static loiter.input.Samples.assertOneProblem;
import static loiter.input.Samples.parse;
import static loiter.input.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkKeys;
import loiter.scenario.Dataset;
import loiter.scenario.Distribution;
import loiter.scenario.Job;
import loiter.scenario.Problem;
import loiter.scenario.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bases, properties files, allocation files and job tables. */
class OtherFilesTest {
    private static final String FAIR =
            "spark: {spark.scheduler.mode: FAIR, spark.scheduler.allocation.file: pools.xml}\n";
    private static final String TRACED =
            "cluster: {racks: 1, hostsPerRack: 4, cores: 2}\ntrace: {file: jobs.tsv, blockSize: 1k, reduceSize: 1k}\n";
    private static final String TABLE = "a\t40\t40\t3000\t1500\t7\nb\t50\t10\t0\t0\t0\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Input open(String yaml) {
        return Input.open(write("test.yaml", yaml));
    }

    @Test
    void mapsMergeWithTheBaseAndListItemsMergeByName() {
        write(
                "common/base.yaml",
                SMALL.replace("1s", "{uniform: [1s, 2s]}")
                        + "spark: {spark.speculation: true}\nmodel: {slowdown: {ANY: 2}}");
        Input input = open("""
                base: common/base.yaml
                cluster: {racks: 3}
                spark:
                rdds: {lines: {compute: {exponential: 1s}}}
                jobs: [{name: again, rdd: lines}, {name: scan, at: 5s}]
                model: {slowdown: null}
                """);
        String expected = SMALL.replace("racks: 2", "racks: 3")
                        .replace("1s", "{exponential: 1s}")
                        .replace("rdd: lines", "rdd: lines, at: 5s")
                + "  - {name: again, rdd: lines}\nspark: {spark.speculation: true}";
        assertThat(input.scenario()).isEqualTo(parse(expected).scenario());
        Samples.assertReadsBack(input);
    }

    @Test
    void aProblemInABaseNamesThatFile() {
        write("base.yaml", SMALL.replace("1s", "1"));
        assertOneProblem(() -> open("base: base.yaml"), "base.yaml:5: rdds.lines.compute");
        assertOneProblem(() -> open("base: absent.yaml"), "test.yaml:1: base: there is no file");
        assertOneProblem(() -> open("base: test.yaml"), "cycle");
    }

    @Test
    void readsPropertiesAsSparkSubmitDoes() {
        Path file = write("spark-defaults.conf", """
                \uFEFF# ends in a backslash \\
                spark.locality.wait    1s
                spark.speculation.quantile=0.5
                spark.locality.wait : \\
                    2s\s\s
                spark.hadoop.fs.s3a.secret.key hunter2
                hive.metastore thrift
                """.replace("\n", "\r\n"));
        Input input = parse(SMALL).with(Input.readProperties(file));
        assertThat(input.scenario().apps().get(0).spark().get(SparkKeys.LOCALITY_WAIT))
                .isEqualTo(2000);
        assertThat(input.ignoredKeys()).containsExactly("spark.hadoop.fs.s3a.secret.key");
        assertThat(input.ineffectiveSettings()).isEmpty();
        assertThat(input.warnings()).extracting(Problem::key).contains("hive.metastore");
        assertThat(input.toYaml()).doesNotContain("hunter2");
        Samples.assertReadsBack(input);
    }

    @Test
    void aMisspeltPropertyIsAnErrorWithItsLine() {
        List<Setting> settings = Input.readProperties(write("a.conf", "\nspark.executor.core 4\n"));
        assertOneProblem(() -> parse(SMALL).with(settings), "a.conf:2", "did you mean 'spark.executor.cores'");
    }

    @Test
    void readsPoolsFromAnAllocationFileAndFallsBackAsSparkDoes() {
        write("pools.xml", """
                <?xml version="1.0"?>
                <allocations>
                  <pool name="etl"><schedulingMode> fair </schedulingMode><weight>2</weight><minShare>4</minShare>
                    <pool name="inner"><weight>1.5</weight></pool>
                  </pool>
                </allocations>
                """);
        Input input = with(open(SMALL + FAIR), "pools.etl.weight=5");
        assertThat(input.scenario().apps().get(0).pools())
                .containsExactly(
                        new Pool("etl", SchedulingMode.FAIR, 5, 4), new Pool("inner", SchedulingMode.FIFO, 1, 0));
        assertThat(input.warnings()).singleElement().asString().contains("pools.xml:4: weight", "'1.5'");
        Samples.assertReadsBack(input);
    }

    @Test
    void anAllocationFileIsNeededOnlyInFairMode() {
        Input fifo = open(SMALL + FAIR.replace("FAIR", "FIFO"));
        assertThat(fifo.scenario().apps().get(0).pools()).isNull();
        assertOneProblem(() -> with(fifo, "spark.scheduler.mode=FAIR"), "no file 'pools.xml'");
    }

    @Test
    void anAllocationFileLoadsNoEntity() {
        Path other = write("other.txt", "7");
        write(
                "pools.xml",
                "<!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri()
                        + "'>]><a><pool name='p'><weight>&e;</weight></pool></a>");
        assertOneProblem(() -> open(SMALL + FAIR), "pools.xml:1", "DOCTYPE");
    }

    @Test
    void eachRowOfAJobTableBecomesAJobWithItsOwnData() {
        write("jobs.tsv", TABLE);
        Input input = with(open(TRACED), "trace.speedup=2");
        Scenario scenario = input.scenario();
        assertThat(scenario.apps().get(0).jobs()).extracting(Job::at).containsExactly(0L, 5 * SECOND);
        assertThat(scenario.rdds())
                .extracting(rdd -> rdd.name() + " " + rdd.partitions())
                .containsExactly("a.map 3", "a.reduce 2", "b.map 1");
        assertThat(scenario.datasets())
                .singleElement()
                .extracting(Dataset::blockSize)
                .isEqualTo(new Distribution.Fixed(1000));
        assertThat(scenario.rdds().get(0).size()).isEqualTo(new Distribution.Fixed(500));
        assertThat(with(input, "trace.skip=1").scenario().apps().get(0).jobs())
                .extracting(Job::name)
                .containsExactly("b");
        Samples.assertReadsBack(input);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFname,submit,gap,input,shuffle,output\r\n\"a\",40,40,3000,1500,7\r\n,,,,,\r\nb,50,10,0,0,0",
                "Jobs of 2 May, by time\n;a;;40.0;40;3E3;1500;7\n\n;b;;50;10;0;0;0\n",
                "id;arrival;inter_job_submit_gap_seconds;map_input_bytes;shuffle_bytes;out\na;40;40;3000;1500;7\nb;50;10;0;0;0",
                "# a comment\na   40  40  3000  1500  7\nb   50  10     0     0  0\n"
            })
    void aJobTableMayComeFromASpreadsheet(String table) {
        write("jobs.tsv", TABLE);
        Scenario clean = open(TRACED).scenario();
        write("jobs.tsv", table);
        assertThat(open(TRACED).scenario()).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name,submit,input,shuffle,output,gap      | 'input' in column 3
            job,gap,submitTime,input,shuffle,output   | 'submitTime' in column 3
            name,submit_ms,gap,input,shuffle,output   | 'submit_ms' names another unit
            name,submit,gap,Input (MiB),shuffle,out   | 'Input (MiB)' names another unit
            name,submit,gap,input,shuffleGB,output    | 'shuffleGB' names another unit
            """)
    void aHeadingThatContradictsTheLayoutIsRefused(String heading, String problem) {
        write("jobs.tsv", heading + "\n" + TABLE.replace('\t', ','));
        assertOneProblem(() -> open(TRACED), "jobs.tsv:1", problem);
    }

    @Test
    void aTableThatLacksAColumnSaysSo() {
        write("jobs.tsv", "name,submit,gap,input,shuffle\na,40,40,3000,1500\n");
        assertOneProblem(() -> open(TRACED), "jobs.tsv:2", "expected the 6 columns");
    }

    @Test
    void aBadRowIsNamedByLineAndColumn() {
        write("jobs.tsv", TABLE.replace("3000", "3,000"));
        assertOneProblem(() -> open(TRACED), "jobs.tsv:1", "input bytes", "comma");
        write("jobs.tsv", TABLE + "Total\t90\t50\t3000\t1500\t7\n");
        assertOneProblem(() -> open(TRACED), "jobs.tsv:3", "row of sums");
    }
}
