package loiter.eventlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import loiter.Typed;
import loiter.engine.Time;
import loiter.experiment.Axis;
import loiter.experiment.Basis;
import loiter.experiment.Options;
import loiter.experiment.Sweep;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.scenario.Cluster;
import loiter.scenario.InputException;
import org.junit.jupiter.api.Test;

class ResizeTest {
    private final Input hot = Input.open(Logs.resource("runs/hot.zstd"));
    private final Input dynamic = Input.open(Logs.resource("formats/dynamic-allocation.zstd"));

    private static List<Cluster.PinnedExecutor> executors(Input input, String... settings) {
        Input resized = Typed.with(input, settings);
        assertThat(resized.ineffectiveSettings()).isEmpty();
        return resized.scenario().cluster().executors();
    }

    @Test
    void recordedValuesChangeNothing() {
        assertThat(Typed.with(hot, "spark.cores.max=12", "spark.executor.cores=3")
                        .scenario()
                        .cluster())
                .isEqualTo(hot.scenario().cluster());
    }

    @Test
    void fewerExecutorsDropTheLastHostsAndKeepTheirData() {
        Input smaller = Typed.with(hot, "spark.executor.instances=2");

        assertThat(executors(smaller))
                .extracting(Cluster.PinnedExecutor::host)
                .containsExactly("127.0.0.11", "127.0.0.12");
        assertThat(smaller.scenario().datasets()).isEqualTo(hot.scenario().datasets());
        assertThat(Logs.recorded(smaller).assumed()).anyMatch(note -> note.contains("input blocks stay there"));
    }

    @Test
    void smallerExecutorsShareTheRecordedCores() {
        assertThat(executors(hot, "spark.executor.cores=1")).hasSize(12).allMatch(executor -> executor.cores() == 1);
        assertThat(executors(hot, "spark.executor.cores=1", "spark.cores.max=4"))
                .extracting(Cluster.PinnedExecutor::host, Cluster.PinnedExecutor::cores)
                .endsWith(tuple("127.0.0.11", 1), tuple("127.0.0.12", 1));
    }

    @Test
    void addedHostsShareAnEvenInputButNoSkewedOne() {
        Input even = Input.open(Logs.resource("runs/straggler.zstd"));

        assertThat(Typed.with(hot, "spark.executor.instances=8")
                        .scenario()
                        .datasets()
                        .toString())
                .doesNotContain("added");
        assertThat(Typed.with(even, "spark.executor.instances=8")
                        .scenario()
                        .datasets()
                        .toString())
                .contains("added-4");
    }

    @Test
    void resolvedScenarioResizesAlike() {
        Input larger = Typed.with(hot, "spark.cores.max=30");

        assertThat(Input.parse("again.yaml", larger.toYaml()).scenario()).isEqualTo(larger.scenario());
    }

    @Test
    void refusesClusterWithNoExecutor() {
        assertThatThrownBy(() -> Typed.with(hot, "spark.cores.max=2"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no executor");
    }

    @Test
    void withoutDynamicAllocationThePeakIsHeldThroughout() {
        assertThat(executors(dynamic, "spark.dynamicAllocation.enabled=false"))
                .hasSize(4)
                .allMatch(executor -> executor.until() == null);
        assertThat(Logs.makespan(dynamic, "spark.dynamicAllocation.enabled=false"))
                .isLessThan(Logs.makespan(dynamic));
    }

    @Test
    void settingOfDynamicAllocationHandsTheExecutorsToTheManager() {
        assertThat(executors(dynamic, "spark.dynamicAllocation.executorIdleTimeout=60s"))
                .isEmpty();
        assertThat(executors(hot, "spark.dynamicAllocation.enabled=true")).isEmpty();
        assertThat(Logs.run(hot, "spark.dynamicAllocation.enabled=true").get(Metric.TASKS))
                .isEqualTo(156);
    }

    @Test
    void droppedHostsCostNothing() {
        Summary run = Logs.run(hot, "spark.executor.instances=2", "cluster.price=3600");
        double seconds = (hot.scenario().apps().get(0).jobs().get(0).at() / (double) Time.MILLISECOND
                        + run.get(Metric.MAKESPAN_MS))
                / 1000;

        assertThat(run.get(Metric.COST)).isBetween(2 * seconds - 0.1, 2 * seconds + 0.1);
    }

    @Test
    void anExecutorLargerThanTheRecordedClusterIsStillOne() {
        assertThat(executors(hot, "spark.executor.cores=16"))
                .extracting(Cluster.PinnedExecutor::cores)
                .containsExactly(16);
    }

    @Test
    void aTotalOfCoresResizesADynamicLogUnderAnyManager() {
        Input yarn = Typed.with(dynamic, "cluster.manager=yarn", "spark.executor.cores=1", "spark.cores.max=2");

        assertThat(executors(yarn)).hasSize(2);
        assertThat(Logs.recorded(yarn).assumed())
                .anyMatch(note -> note.contains("spark.dynamicAllocation.enabled=false"));
    }

    @Test
    void aGainIsNotPutDownToAResizeThatAlsoTakesAwayTheLosses() {
        Input lossy = Typed.with(hot, "events=[{at: 15s, killExecutor: 1}]");
        List<Axis> axes = List.of(Axis.parse("spark.executor.instances=8"));
        Options options = Options.defaults().withSeeds(2);

        assertThat(Sweep.run(lossy, axes, options).verdict().text()).contains("loses no executor");
        assertThat(Sweep.run(hot, axes, options).verdict().text()).doesNotContain("loses no executor");
    }

    @Test
    void aChangedCopyKeepsTheReplayOfTheLog() {
        String yaml = Basis.standalone(Typed.with(hot, "spark.locality.wait=0"));

        assertThat(Basis.of(Input.parse("copy.yaml", yaml)).orElseThrow().headline())
                .isEqualTo(Basis.of(hot).orElseThrow().headline());
    }

    @Test
    void aLowerMaximumAlsoHoldsForTheFirstExecutors() {
        Input capped = Typed.with(
                dynamic, "spark.dynamicAllocation.initialExecutors=4", "spark.dynamicAllocation.maxExecutors=1");

        assertThat(Logs.makespan(capped))
                .isEqualTo(Logs.makespan(
                        dynamic,
                        "spark.dynamicAllocation.initialExecutors=1",
                        "spark.dynamicAllocation.maxExecutors=1"));
    }

    @Test
    void disksAndNetworkAreNoPartOfALog() {
        assertThat(Typed.with(hot, "cluster.nic=1Gbps").ineffectiveSettings())
                .singleElement()
                .asString()
                .contains("model.remoteRead")
                .doesNotContain("slowdown=null");
        assertThat(Typed.with(hot, "model.slowdown=null").warnings())
                .singleElement()
                .asString()
                .contains("twice");
    }
}
