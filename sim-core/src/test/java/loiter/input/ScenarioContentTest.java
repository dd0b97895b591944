package loiter.input;

import static loiter.engine.Time.MILLISECOND;
import static loiter.engine.Time.SECOND;
import static loiter.input.Samples.SMALL;
import static loiter.input.Samples.parse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkKeys;
import loiter.conf.SparkVersion;
import loiter.conf.StorageLevel;
import loiter.scenario.App;
import loiter.scenario.Cluster;
import loiter.scenario.Cluster.Host;
import loiter.scenario.Dataset;
import loiter.scenario.Distribution;
import loiter.scenario.Event;
import loiter.scenario.Model;
import loiter.scenario.PolicyChoice;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;
import loiter.scenario.format.ScenarioWriter;
import org.junit.jupiter.api.Test;

/** What the parts of a file come to mean. */
class ScenarioContentTest {
    private final Input input = Samples.file("everything");
    private final Scenario scenario = input.scenario();

    @Test
    void anExecutorsIdIsUniqueInItsApplicationHoweverThatIsNamed() {
        String yaml = """
                cluster:
                  cores: 1
                  hosts: [{name: a}]
                  executors: [{id: e, host: a}, {id: e, host: a, app: APP}]
                rdds: {work: {partitions: 1}}
                apps: [{name: etl, jobs: [{rdd: work}]}, {name: bi, jobs: [{rdd: work}]}]
                """;
        assertThat(parse(yaml.replace("APP", "bi")).scenario().cluster().executors())
                .hasSize(2);
        Samples.assertOneProblem(() -> parse(yaml.replace("APP", "etl")), "two executors with the id 'e'");
    }

    @Test
    void fillsInTheDefaults() {
        Scenario small = parse(SMALL).scenario();
        assertThat(small.name()).isEqualTo("test");
        assertThat(small.seed()).isEqualTo(1);
        assertThat(small.sparkVersion()).isEqualTo(SparkVersion.LATEST);
        assertThat(small.cluster().hosts())
                .hasSize(4)
                .endsWith(new Host("r1h1", "r1", 2, 32L << 30, 5e8, 1.25e9, 1, null, 0));
        assertThat(small.cluster().uplink()).isEqualTo(5e9);
        assertThat(small.datasets())
                .containsExactly(new Dataset(
                        "logs", new Distribution.Fixed(128 << 20), new Dataset.Hdfs(8, 3, List.of(), null, null)));
        assertThat(small.apps().get(0).pools()).isNull();
        assertThat(small.policy()).isEqualTo(PolicyChoice.DELAY);
        assertThat(small.model().offerOrder()).isEqualTo(Model.OfferOrder.SHUFFLED);
        assertThat(small.model().overhead()).isEqualTo(new Distribution.Fixed(10 * MILLISECOND));
    }

    @Test
    void listedHostsChangeOrAddToThoseInRacks() {
        List<Host> hosts = scenario.cluster().hosts();
        assertThat(hosts)
                .extracting(Host::name)
                .containsExactly("r0h0", "r0h1", "r1h0", "r1h1", "spot0", "spot1", "store");
        assertThat(hosts.get(1)).isEqualTo(new Host("r0h1", "r0", 4, 16L << 30, 2e8, 1.25e8, 1.4, 0.38, 0));
        assertThat(hosts.get(5)).isEqualTo(new Host("spot1", "far", 4, 16L << 30, 2e8, 1.25e8, 1, 0.1, 600 * SECOND));
        assertThat(hosts.get(6).rack()).isNull();
    }

    @Test
    void pinnedExecutorsMayOutgrowTheirHostOrSizeIt() {
        String hosts = "hosts: [{name: a, cores: 1}, {name: b}], executors: [{host: a, cores: 8}, {host: b, cores: 3}]";
        Cluster cluster = parse(SMALL.replace("racks: 2, hostsPerRack: 2, cores: 2", hosts))
                .scenario()
                .cluster();
        assertThat(cluster.hosts()).extracting(Host::cores).containsExactly(1, 3);
        assertThat(cluster.executors().get(0)).isEqualTo(new Cluster.PinnedExecutor("0", "a", 8, 0));
    }

    @Test
    void partitionsComeFromDatasetsAndParentsInAnyOrder() {
        assertThat(scenario.rdds())
                .extracting(rdd -> rdd.name() + " " + rdd.partitions())
                .containsExactly(
                        "counts 6", "lines 40", "pairs 40", "few 2", "kafka 4", "both 6", "joined 6", "objects 8");
        assertThat(scenario.rdds().get(1).cache()).isEqualTo(StorageLevel.MEMORY_ONLY);
        assertThat(scenario.rdds().get(2).compute()).isEqualTo(new Rdd.AtRate(5e7));
    }

    @Test
    void anApplicationOverlaysTheSharedSettingsAndReplacesThePools() {
        App etl = scenario.apps().get(0);
        App bi = scenario.apps().get(1);
        assertThat(etl.spark().get(SparkKeys.LOCALITY_WAIT)).isEqualTo(1000);
        assertThat(bi.spark().get(SparkKeys.LOCALITY_WAIT)).isZero();
        assertThat(bi.spark().get(SparkKeys.EXECUTOR_CORES)).contains(2);
        assertThat(etl.pools()).containsExactly(new Pool("etl", SchedulingMode.FAIR, 2, 4));
        assertThat(bi.pools()).containsExactly(new Pool("default", SchedulingMode.FIFO, 3, 0));
        assertThat(input.ignoredKeys()).containsExactly("spark.ui.port");
        assertThat(Samples.with(input, "policy=delay").warnings()).isEmpty();
    }

    @Test
    void readsEveryKindOfEvent() {
        assertThat(scenario.events()).extracting(Event::action).containsExactlyInAnyOrder(Event.Action.values());
        assertThat(scenario.events().get(1))
                .isEqualTo(new Event(
                        60 * SECOND,
                        new Distribution.Exponential(60e9),
                        2,
                        Event.Action.KILL_HOST,
                        null,
                        null,
                        20 * SECOND,
                        30 * SECOND,
                        false));
    }

    @Test
    void whatIsWrittenReadsBack() {
        Samples.assertReadsBack(input);
        Samples.assertReadsBack(Samples.file("clean"));
        assertThat(Input.of(scenario).scenario()).isEqualTo(scenario);
    }

    @Test
    void writesShortForms() {
        assertThat(ScenarioWriter.write(parse(SMALL).scenario())).isEqualTo("""
                name: test
                sparkVersion: 4.3
                cluster:
                  racks: 2
                  hostsPerRack: 2
                  cores: 2
                datasets:
                  logs: {blocks: 8}
                rdds:
                  lines: {read: logs, compute: 1s}
                jobs:
                  - {name: scan, rdd: lines}
                """);
    }

    @Test
    void numbersDoNotDependOnTheLocale() {
        Locale before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR"));
            Input turkish = Samples.with(Samples.file("everything"), "model.offerOrder=FIXED ; pools.etl.mode=fair");
            assertThat(turkish.scenario()).isEqualTo(scenario);
            Samples.assertReadsBack(turkish);
        } finally {
            Locale.setDefault(before);
        }
    }
}
