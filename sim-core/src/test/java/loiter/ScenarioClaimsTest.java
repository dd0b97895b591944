package loiter;

import static loiter.metrics.Metric.LOCAL_SHARE;
import static loiter.metrics.Metric.MEAN_JOB_MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.TaskInfo;
import loiter.experiment.Row;
import loiter.experiment.Table;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import org.junit.jupiter.api.Test;

/** What the comment at the top of each introductory scenario says is true. */
class ScenarioClaimsTest {
    private static Table waits(String scenario, String waits) {
        return BundledScenarios.open(scenario)
                .sweep("spark.locality.wait=" + waits)
                .table();
    }

    @Test
    void onAHotHostEachLongerWaitBuysLocalityWithTime() {
        List<Row> rows = waits("hot-host", "0,1s,3s,10s").rows();
        assertThat(rows).map(row -> row.mean(MEAN_JOB_MS)).isSorted();
        assertThat(rows).map(row -> row.mean(LOCAL_SHARE)).isSorted();
        assertThat(rows).map(row -> row.mean(Metric.IDLE_LOCALITY_CORE_MS)).isSorted();
        assertThat(rows.get(0).change(MEAN_JOB_MS).high()).isLessThan(-0.25);
    }

    @Test
    void waitingHelpsSmallJobsOnASlowNetwork() {
        Row none = waits("waiting-helps", "0").row("0");
        assertThat(none.change(MEAN_JOB_MS).low()).isGreaterThan(1);
        assertThat(none.mean(LOCAL_SHARE)).isLessThan(0.5);
        assertThat(none.baseline().mean(LOCAL_SHARE)).isGreaterThan(0.99);
    }

    @Test
    void theSweetSpotBeatsBothEnds() {
        Table table = waits("sweet-spot", "0,1s,30s");
        double best = table.row("1s").estimate(MEAN_JOB_MS).high();
        assertThat(table.row("0").estimate(MEAN_JOB_MS).low()).isGreaterThan(best);
        assertThat(table.row("30s").estimate(MEAN_JOB_MS).low()).isGreaterThan(best);
    }

    @Test
    void onlyTheFirstPassOfACachedLoopReadsItsInput() {
        Loiter loop = BundledScenarios.open("iterative");
        Summary cached = loop.run();
        assertThat(cached.get(Metric.CACHE_MISSES)).isEqualTo(96);
        assertThat(cached.get(Metric.PROCESS_LOCAL)).isEqualTo(19 * 96);
        assertThat(loop.with("rdds.points.cache", "false").run().get(Metric.MAKESPAN_MS))
                .isGreaterThan(4 * cached.get(Metric.MAKESPAN_MS));
    }

    @Test
    void theThinnerTheUplinkTheMoreTheWaitPays() {
        Table table = BundledScenarios.open("oversubscribed")
                .sweep("cluster.uplink=2Gbps,4Gbps,40Gbps", "spark.locality.wait=0")
                .table();
        assertThat(table.row("2Gbps", "0").change(MEAN_JOB_MS).low()).isGreaterThan(1);
        assertThat(table.row("4Gbps", "0").change(MEAN_JOB_MS).mean()).isBetween(-0.1, 0.1);
        assertThat(table.row("40Gbps", "0").change(MEAN_JOB_MS).high()).isNegative();
    }

    @Test
    void underCachePressureSpillingGainsMostOfWhatMoreMemoryWould() {
        Loiter loop = BundledScenarios.open("cache-pressure");
        Summary tight = loop.run();
        double spilling =
                loop.with("rdds.features.cache", "MEMORY_AND_DISK").run().get(MEAN_JOB_MS);
        double roomy = loop.with("cluster.memory", "8g").run().get(MEAN_JOB_MS);
        assertThat(tight.get(Metric.EVICTIONS)).isZero();
        assertThat(tight.get(Metric.CACHE_MISSES)).isEqualTo(192 + 9 * (192 - 8 * 17));
        assertThat((tight.get(MEAN_JOB_MS) - spilling) / (tight.get(MEAN_JOB_MS) - roomy))
                .isBetween(0.75, 1.0);
    }

    @Test
    void aDiamondComputesItsSharedStageOnce() {
        Map<Long, List<String>> stagesByStart = new TreeMap<>();
        BundledScenarios.open("diamond").run(new Listener() {
            @Override
            public void stageSubmitted(long now, StageAttempt attempt) {
                stagesByStart
                        .computeIfAbsent(now, unused -> new ArrayList<>())
                        .add(attempt.job().name() + " " + attempt.stage().name());
            }
        });
        assertThat(stagesByStart.values())
                .containsExactly(
                        List.of("count cleaned"),
                        List.of("count byCustomer", "count byProduct"),
                        List.of("count joined"),
                        List.of("save joined"));
    }

    @Test
    void eachOfTheFiveLevelsComesInItsPlace() {
        List<String> launches = new ArrayList<>();
        BundledScenarios.open("five-levels").run(new Listener() {
            @Override
            public void taskStarted(long now, TaskInfo task) {
                long waited = (now - task.stage().submitMillis()) / 3000;
                launches.add(task.stage().job().name() + " " + task.locality() + " after " + waited + " waits");
            }
        });
        assertThat(launches)
                .containsExactly(
                        "load NODE_LOCAL after 0 waits",
                        "reuse PROCESS_LOCAL after 0 waits",
                        "query NO_PREF after 0 waits",
                        "spread NODE_LOCAL after 0 waits",
                        "spread RACK_LOCAL after 1 waits",
                        "spread ANY after 2 waits");
    }
}
