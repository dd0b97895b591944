package loiter.input;

import static loiter.input.Samples.SMALL;
import static loiter.input.Samples.assertOneProblem;
import static loiter.input.Samples.parse;
import static loiter.input.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import loiter.conf.SparkKeys;
import loiter.conf.StorageLevel;
import loiter.scenario.App;
import loiter.scenario.PolicyChoice;
import loiter.scenario.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final Input small = parse(SMALL);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster.racks=8                          | racks: 2     | racks: 8
            cluster.racks=8 ; cluster.racks=3        | racks: 2     | racks: 3
            jobs.scan.count=3 ; jobs.scan.every=1s   | rdd: lines   | rdd: lines, count: 3, every: 1s
            rdds.*.compute=2s                        | compute: 1s  | compute: 2s
            rdds.lines.compute={uniform: [1s, 2s]}   | compute: 1s  | compute: {uniform: [1s, 2s]}
            rdds.lines.compute.exponential=4s        | compute: 1s  | compute: {exponential: 4s}
            rdds.lines.compute=null                  | compute: 1s  | compute: 0
            spark.locality.wait=1s                   | jobs:        | spark: {spark.locality.wait: 1s}\\njobs:
            model.slowdown.any=3                     | jobs:        | model: {slowdown: {ANY: 3}}\\njobs:
            policy=skip-count ; policy.maxSkips=3    | jobs:        | policy: {name: skip-count, maxSkips: 3}\\njobs:
            policy.maxSkips=3 ; policy=skip-count    | jobs:        | policy: {name: skip-count, maxSkips: 3}\\njobs:
            """)
    void aSettingEqualsAnEditOfTheFile(String settings, String before, String after) {
        Input changed = with(small, settings);
        assertThat(changed.scenario())
                .isEqualTo(
                        parse(SMALL.replace(before, after.replace("\\n", "\n"))).scenario());
        assertThat(changed.ineffectiveSettings()).isEmpty();
        Samples.assertReadsBack(changed);
    }

    @Test
    void aSparkKeyWinsInEveryApplicationUnlessOneIsNamed() {
        Input two = Samples.file("everything");
        Function<App, Long> wait = app -> app.spark().get(SparkKeys.LOCALITY_WAIT);
        assertThat(with(two, "spark.locality.wait=9s").scenario().apps().stream()
                        .map(wait))
                .containsExactly(9000L, 9000L);
        assertThat(with(two, "apps.bi.spark.locality.wait=9s").scenario().apps().stream()
                        .map(wait))
                .containsExactly(1000L, 9000L);
    }

    @Test
    void theLaterOfTwoNamesForOneKeyWins() {
        Input input = with(small, "spark.deploy.spreadOutApps=true ; spark.deploy.spreadOut=false");
        assertThat(input.scenario().apps().get(0).spark().get(SparkKeys.DEPLOY_SPREAD_OUT_APPS))
                .isFalse();
    }

    @Test
    void anotherPolicyDropsTheParametersInTheFile() {
        assertThat(with(Samples.file("everything"), "policy=delay").scenario().policy())
                .isEqualTo(PolicyChoice.DELAY);
    }

    @Test
    void namesMayHoldDots() {
        Input input = with(parse(SMALL.replace("lines", "a.b")), "rdds.a.b.cache=true");
        assertThat(input.scenario().rdds().get(0).cache()).isEqualTo(StorageLevel.MEMORY_ONLY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cluster.rakcs=8                    | --set: cluster.rakcs: unknown key 'rakcs'; did you mean 'racks'?
            cluster.racks=few                  | --set: cluster.racks: expected
            cluster.racks.more=1               | single value
            cluster.racks=                     | needs a value
            rdds.linez.compute=1s              | did you mean 'lines'
            jobs.scna.at=1s                    | did you mean 'scan'
            rdds.lines.compute={uniform: [1s   | not valid YAML
            spark.locality.wiat=1s             | did you mean 'spark.locality.wait'
            locality.wait=1s                   | did you mean 'spark.locality.wait'
            spark.locality.wait=1.5s           | 1500ms
            spark.sql.shuffle.partitions=400   | does not model
            base=other.yaml                    | scenario file
            """)
    void anUnknownKeyOrABadValueIsRefused(String setting, String message) {
        assertOneProblem(() -> with(small, setting), message);
    }

    /** Each key takes effect in the first state and not in the second. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spark.speculation.quantile=0.5            | spark.speculation=true               | seed=1
            spark.dynamicAllocation.maxExecutors=2    | spark.dynamicAllocation.enabled=true | seed=1
            spark.excludeOnFailure.timeout=1min       | spark.excludeOnFailure.enabled=true  | seed=1
            spark.locality.wait.rack=0                | seed=1                               | cluster.manager=standalone
            spark.cores.max=4                         | cluster.manager=standalone           | seed=1
            spark.executor.instances=2                | seed=1                               | cluster.executors={host: r0h0}
            spark.blacklist.enabled=true              | sparkVersion=3.0                     | seed=1
            cluster.nic=1Gbps                         | seed=1                               | model.slowdown.ANY=2
            cluster.cores=4                           | cluster.executors={host: r0h0}       | cluster.executors={host: r0h0, cores: 1}
            datasets.logs.replication=1               | seed=1                               | datasets.logs.blocks=[[r0h0]]
            datasets.logs.blocks=4                    | seed=1                               | rdds.lines={partitions: 2}
            jobs.scan.every=1s                        | jobs.scan.count=2                    | seed=1
            pools.default.weight=2                    | spark.scheduler.mode=FAIR            | seed=1
            pools.etl.weight=2                        | spark.scheduler.mode=FAIR ; jobs.scan.pool=etl | spark.scheduler.mode=FAIR
            """)
    void aSettingThatCannotTakeEffectIsNamed(String setting, String effective, String idle) {
        assertThat(with(small, setting + " ; " + effective).ineffectiveSettings())
                .isEmpty();
        assertThat(with(with(small, idle), setting).ineffectiveSettings())
                .extracting(Problem::key)
                .containsExactly(Setting.parse("--set", setting).key());
    }

    @Test
    void inAFileThatIsOnlyAWarning() {
        Input input = parse(SMALL + "spark: {spark.speculation.quantile: 0.5, spark.speculation.multiplier: 2}");
        assertThat(input.warnings())
                .singleElement()
                .asString()
                .contains(
                        "test.yaml:8: spark.speculation.quantile",
                        "spark.speculation=true",
                        "likewise spark.speculation.multiplier");
        assertThat(with(input, "spark.speculation=true").warnings()).isEmpty();
    }

    @Test
    void aSwitchMayBeSetToOff() {
        String off =
                "spark.speculation=false ; spark.dynamicAllocation.enabled=false ; spark.excludeOnFailure.enabled=false";
        assertThat(with(small, off).ineffectiveSettings()).isEmpty();
    }

    @Test
    void aSmallWaitWithNoUnitIsTakenAsSparkDoesWithAWarning() {
        Input input = Input.parse(
                "bare",
                "{cluster: {racks: 1, hostsPerRack: 1, cores: 1}, rdds: {r: {partitions: 1}}, jobs: [{rdd: r}]}");

        assertThat(with(input, "spark.locality.wait=3").warnings())
                .singleElement()
                .asString()
                .contains("3ms", "write 3s");
        assertThat(with(input, "spark.locality.wait=3000").warnings()).isEmpty();
    }

    @Test
    void moreInitialExecutorsThanTheMaximumGetAWarning() {
        Input input = Input.parse("dynamic", """
                cluster: {racks: 1, hostsPerRack: 4, cores: 1}
                spark: {spark.dynamicAllocation.enabled: true, spark.executor.instances: 3}
                rdds: {r: {partitions: 1}}
                jobs: [{rdd: r}]
                """);

        assertThat(with(input, "spark.dynamicAllocation.maxExecutors=2").warnings())
                .singleElement()
                .asString()
                .contains("Spark refuses");
        assertThat(with(input, "spark.dynamicAllocation.maxExecutors=3").warnings())
                .isEmpty();
    }

    @Test
    void aNumberOfExecutorsAloneWarnsThatEachHasOneCore() {
        Input counted = with(oneRack(), "spark.executor.instances=2");

        assertThat(counted.warnings()).singleElement().asString().contains("1 core", "spark.executor.cores");
        assertThat(with(counted, "spark.executor.cores=4").warnings()).isEmpty();
    }

    @Test
    void anUplinkNeedsTwoRacksAndAGapTwoCopies() {
        Input input = with(with(with(oneRack(), "cluster.uplink=1Gbps"), "jobs.r.count=1"), "jobs.r.every=1s");

        assertThat(input.ineffectiveSettings())
                .extracting(Problem::key)
                .containsExactly("cluster.uplink", "jobs.r.every");
        assertThat(with(with(input, "cluster.racks=2"), "jobs.r.count=2").ineffectiveSettings())
                .isEmpty();
    }

    private static Input oneRack() {
        return Input.parse(
                "one-rack",
                "{cluster: {racks: 1, hostsPerRack: 2, cores: 4}, rdds: {r: {partitions: 1}}, jobs: [{name: r, rdd: r}]}");
    }
}
