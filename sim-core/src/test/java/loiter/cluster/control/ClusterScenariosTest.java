package loiter.cluster.control;

import static loiter.metrics.Metric.HELD_CORE_MS;
import static loiter.metrics.Metric.IDLE_LOCALITY_CORE_MS;
import static loiter.metrics.Metric.MAKESPAN_MS;
import static loiter.metrics.Metric.MEAN_JOB_MS;
import static loiter.metrics.Metric.TASKS;
import static loiter.metrics.Metric.WASTED_CORE_MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import loiter.BundledScenarios;
import loiter.experiment.Options;
import loiter.experiment.Row;
import loiter.experiment.Table;
import loiter.metrics.Breakdown;
import org.junit.jupiter.api.Test;

/** What the comment at the top of each scenario about the cluster says is true. */
class ClusterScenariosTest {
    private static Table sweep(String scenario, String... axes) {
        return BundledScenarios.open(scenario).sweep(axes).table();
    }

    @Test
    void aNoticePaysOnlyIfTheDataMoves() {
        Table table = sweep(
                "spot-loss",
                "spark.decommission.enabled:spark.storage.decommission.enabled=false:false,true:false,true:true");
        Row ignored = table.row("false", "false");
        Row drained = table.row("true", "false");
        Row moved = table.row("true", "true");
        assertThat(ignored.change(MEAN_JOB_MS).low()).isGreaterThan(0.05);
        assertThat(drained.mean(MEAN_JOB_MS) / ignored.mean(MEAN_JOB_MS)).isBetween(0.98, 1.02);
        assertThat(moved.mean(TASKS)).isBetween(2400.0, 2410.0);
        assertThat(drained.mean(TASKS)).isGreaterThan(2600);
    }

    @Test
    void speculationOvertakesASlowHostAndSoonerWithTheOldFactor() {
        Row off = sweep("speculation", "spark.speculation=false").row("false");
        assertThat(off.change(MEAN_JOB_MS).low()).isGreaterThan(0.5);
        assertThat(off.mean(WASTED_CORE_MS)).isZero();
        assertThat(off.baseline().mean(WASTED_CORE_MS)).isPositive();
        Row eager = sweep("speculation", "spark.speculation.multiplier=1.5").row("1.5");
        assertThat(eager.change(MEAN_JOB_MS).high()).isLessThan(-0.1);
    }

    @Test
    void aCapOnTheBatchLetsTheDashboardIn() {
        Chronicle uncapped = new Chronicle();
        BundledScenarios.open("two-applications").run(uncapped);
        long batchEnd = uncapped.attempts.stream()
                .filter(attempt -> attempt.stage().equals("rebuilt"))
                .mapToLong(Chronicle.Attempt::finish)
                .max()
                .orElseThrow();
        assertThat(uncapped.attempts)
                .filteredOn(attempt -> attempt.stage().equals("lookup"))
                .allMatch(attempt -> attempt.launch() > batchEnd);

        Map<String, Row> apps = BundledScenarios.open("two-applications")
                .with(Options.defaults().withBreakdown(Breakdown.APP))
                .sweep("apps.batch.spark.cores.max=56")
                .table()
                .row("56")
                .parts(Breakdown.APP);
        assertThat(apps.get("batch").change(MEAN_JOB_MS).mean()).isBetween(0.05, 0.2);
        assertThat(apps.get("dashboard").change(MEAN_JOB_MS).mean()).isLessThan(-0.9);
    }

    @Test
    void dynamicAllocationFreesOnlyTheExecutorsThatNoWaitingTaskCouldUse() {
        Table table = sweep(
                "dynamic-allocation", "spark.dynamicAllocation.enabled=false,true", "spark.locality.wait=0,10min");
        Row fixed = table.row("false", "10min");
        Row dynamic = table.row("true", "10min");
        assertThat(dynamic.mean(HELD_CORE_MS) / fixed.mean(HELD_CORE_MS)).isBetween(0.5, 0.8);
        assertThat(dynamic.mean(IDLE_LOCALITY_CORE_MS) / fixed.mean(IDLE_LOCALITY_CORE_MS))
                .isGreaterThan(0.95);
        assertThat(table.row("false", "0").mean(HELD_CORE_MS) / fixed.mean(HELD_CORE_MS))
                .isLessThan(0.25);
    }

    @Test
    void aStreamKeepsUpOnlyWithAShortWait() {
        Table table = sweep("micro-batches", "spark.locality.wait=100ms,3s");
        assertThat(table.row("3s").estimate(MEAN_JOB_MS).low()).isGreaterThan(2000);
        assertThat(table.row("3s").mean(MAKESPAN_MS)).isGreaterThan(150 * 2000 + 30_000);
        assertThat(table.row("100ms").mean(MAKESPAN_MS)).isLessThan(150 * 2000 + 1000);
    }
}
