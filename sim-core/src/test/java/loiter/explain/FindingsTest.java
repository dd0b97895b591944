package loiter.explain;

import static loiter.explain.Explained.resource;
import static loiter.explain.Explained.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import loiter.experiment.Runner;
import loiter.input.Setting;
import loiter.metrics.Metric;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
    private static final String SMALL = """
            cluster: {racks: 1, hostsPerRack: 4, cores: 2}
            model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, overhead: 0ms}
            """;
    private static final String BALANCED = """
            cluster: {racks: 2, hostsPerRack: 5, cores: 4}
            datasets: {logs: {blocks: 800}}
            rdds:
              lines: {read: logs, compute: {uniform: [4s, 6s]}, size: 8m}
              sums: {shuffle: lines, partitions: 200, compute: {uniform: [1s, 2s]}}
            jobs: [{name: sums, rdd: sums}]
            """;

    private static Finding first(Explanation explanation, Cause cause) {
        assertThat(explanation.findings()).first().extracting(Finding::cause).isEqualTo(cause);
        return explanation.findings().get(0);
    }

    private static void assertGain(Finding finding, String settings, String result) {
        assertThat(finding.settings()).map(Setting::toString).containsExactly(settings.split(" "));
        assertThat(finding.trial().text()).contains(result);
        assertThat(finding.trial().helps()).isTrue();
    }

    @Test
    void oneBusyHostKeepsTheRestIdle() {
        Finding finding = first(run(resource("busy-executor")).tried(), Cause.BUSY_HOST);
        assertThat(finding.evidence())
                .contains("99 of 100 tasks", "h0", "4 of 5 cores")
                .doesNotContain("Spark 3.0");
        assertGain(finding, "spark.locality.wait=0", "makespan falls from 52.0 s to 20.0 s (-62%)");
    }

    @Test
    void theOldTimerIsNamedWhereItRestartsTheWait() {
        Finding finding = first(run(resource("busy-executor-old-timer")).tried(), Cause.BUSY_HOST);
        assertThat(finding.evidence()).contains("restarted the wait", "Spark 3.0");
        assertGain(finding, "spark.locality.wait=0", "from 100 s to 20.0 s");
    }

    @Test
    void reducersPileOntoOneHost() {
        Finding finding = first(run(resource("reducers-on-one-executor")).tried(), Cause.PILED_REDUCERS);
        assertThat(finding.evidence()).contains("stage 1 (spread)", "196 of 200 reducers", "h0");
        assertGain(finding, "spark.shuffle.reduceLocality.enabled=false", "from 5.10 s to 1.50 s");
    }

    @Test
    void aTinyTaskSitsOutTwoWaits() {
        Finding finding = first(run(resource("tiny-batch-waits-twice")).tried(), Cause.FUTILE_WAIT);
        assertThat(finding.title()).contains("tiny task", "two waits");
        assertThat(finding.evidence()).contains("50 ms", "3 s for the right host, then 3 s for the right rack");
        assertGain(finding, "spark.locality.wait=0", "from 6.05 s to 50 ms");
    }

    @Test
    void noHostWithDataHasAnExecutor() {
        Explanation explanation = run(resource("names-never-match")).tried();
        Finding finding = first(explanation, Cause.NO_EXECUTOR_AT_DATA);
        assertThat(finding.evidence()).contains("store0", "24 tasks", "none waited");
        assertThat(finding.trial().helps()).isFalse();
        assertThat(explanation.verdict()).contains("not the cause");
        assertGain(
                first(run(resource("names-never-match"), "model.slowdown.ANY=2").tried(), Cause.NO_EXECUTOR_AT_DATA),
                "model.freeRemote=true",
                "from 6.00 s to 3.00 s");
    }

    @Test
    void fairStillRunsJobsInOrder() {
        Finding finding = first(run(resource("fair-still-in-order")).tried(), Cause.FAIR_IN_ORDER);
        assertThat(finding.evidence()).contains("short waited 9.50 s behind job long", "pool default");
        assertGain(finding, "pools.default.mode=FAIR", "mean job time falls from 10.3 s to 6.75 s");
    }

    @Test
    void smallJobsQueueUnderFifo() {
        Explained fifo = run(resource("fair-still-in-order"), "spark.scheduler.mode=FIFO", "pools=null");
        assertGain(first(fifo.tried(), Cause.FIFO_QUEUE), "spark.scheduler.mode=FAIR", "mean job time falls");
    }

    @Test
    void aSpeculativeCopyHasNowhereToGo() {
        String yaml = resource("no-second-host-to-speculate-on");
        Finding finding = first(run(yaml).tried(), Cause.NOWHERE_TO_SPECULATE);
        assertThat(finding.evidence()).contains("marked as slow", "every executor is on h0");
        Explained twoHosts =
                run(yaml, "cluster.hosts=[{name: h0, cores: 3}, {name: h1, cores: 1}]", "cluster.executors.0.host=h1");
        assertThat(twoHosts.explanation().findings()).map(Finding::cause).doesNotContain(Cause.NOWHERE_TO_SPECULATE);
    }

    @Test
    void oneLongTaskBoundsTheJobSoAnExecutorCanGo() {
        Explanation explanation = run(resource("two-executors-suffice")).tried();
        Finding finding = first(explanation, Cause.LONG_TASK);
        assertThat(finding.evidence()).contains("Task 0", "60.0 s", "2 of the 3 cores");
        assertGain(finding, "cluster.executors.2=null", "(-33%); makespan stays at 60.0 s");
        assertThat(explanation.verdict()).contains("not the cause");
    }

    @Test
    void aSlowHostCallsForSpeculation() {
        Explained run = run(SMALL + """
                rdds: {work: {partitions: 40, compute: 1s}}
                jobs: [{name: work, rdd: work}]
                """, "cluster.hosts=[{name: r0h0, slowness: 30}]");
        assertGain(first(run.tried(), Cause.LONG_TASK), "spark.speculation=true", "makespan falls from 30.0 s");
    }

    @Test
    void tooFewTasksCallForFewerExecutors() {
        Explained run = run(SMALL + "rdds: {work: {partitions: 2, compute: 9s}}\njobs: [{name: work, rdd: work}]");
        assertGain(
                first(run.tried(), Cause.FEW_TASKS),
                "spark.executor.instances=1 spark.executor.cores=2",
                "(-75%); makespan stays at 9.00 s");
    }

    @Test
    void executorsThatStartLateOrIdleBetweenJobsAreToldApart() {
        String yaml = SMALL + "rdds: {work: {partitions: 16, compute: 1s}}\njobs: [{name: work, rdd: work}]";
        assertThat(first(
                                run(yaml, "cluster.startup=10s", "spark.scheduler.minRegisteredResourcesRatio=0")
                                        .explanation(),
                                Cause.LATE_EXECUTORS)
                        .evidence())
                .contains("10.0 s of its 12.0 s");
        Explained pauses = run(yaml, "jobs.work.count=3", "jobs.work.every=10min");
        assertGain(
                first(pauses.tried(), Cause.IDLE_BETWEEN_JOBS),
                "spark.dynamicAllocation.enabled=true",
                "core time held falls");
    }

    @Test
    void lostAttemptsAreCounted() {
        Explained run = run(SMALL + """
                rdds: {work: {partitions: 16, compute: 10s}}
                jobs: [{name: work, rdd: work}]
                events: [{at: 19s, killHost: r0h0}, {at: 19s, killHost: r0h1}]
                """);
        assertThat(first(run.explanation(), Cause.WASTED_ATTEMPTS).evidence()).contains("4 that died with an executor");
    }

    @Test
    void aCacheThatDoesNotFitIsSentToDisk() {
        Explained run = run("""
                cluster: {racks: 1, hostsPerRack: 2, cores: 2, memory: 2g}
                rdds: {points: {partitions: 40, compute: 5s, size: 128m, cache: true}}
                jobs: [{name: step, rdd: points, count: 4, after: step}]
                """);
        assertGain(first(run.tried(), Cause.RECOMPUTED_CACHE), "rdds.points.cache=MEMORY_AND_DISK", "makespan falls");
    }

    @Test
    void slowRemoteTasksCallForALongerWait() {
        Explained run = run("""
                cluster: {racks: 1, hostsPerRack: 20, cores: 2}
                spark: {spark.locality.wait: 0}
                datasets: {logs: {blocks: 400}}
                rdds: {lines: {read: logs, compute: {uniform: [1s, 2s]}}}
                jobs: [{name: query, rdd: lines, blocks: 30, count: 20, every: 2s}]
                model: {slowdown: {RACK_LOCAL: 5, ANY: 5}}
                """);
        assertThat(first(run.tried(), Cause.SLOW_REMOTE_TASKS).trial().helps()).isTrue();
        // Most stages have one remote task, and that is no skewed partition.
        assertThat(run.explanation().findings()).map(Finding::cause).doesNotContain(Cause.LONG_TASK);
    }

    @Test
    void aRunInWhichNoJobSucceedsAcquitsNothing() {
        Explanation explanation = run(resource("busy-executor"), "events=[{at: 2s, cancelAll: true}]")
                .explanation();
        assertThat(explanation.verdict()).startsWith("No job succeeded").contains("80% of the core time");
    }

    @Test
    void aPolicyThatReportsNoWaitIsJudgedByItsIdleCores() {
        Finding finding = first(
                run(resource("busy-executor"), "policy={name: skip-count, maxSkips: 1000}")
                        .tried(),
                Cause.BUSY_HOST);
        assertGain(finding, "policy=no-delay", "from 100 s to 20.0 s");
    }

    @Test
    void aHealthyScenarioHasNoFinding() {
        for (int seed = 1; seed <= 5; seed++) {
            Explanation explanation = run(BALANCED, "seed=" + seed).explanation();
            assertThat(explanation.findings()).isEmpty();
            assertThat(explanation.verdict()).contains("not the cause");
        }
    }

    @Test
    void aWaitThatPaysForItselfIsAcquitted() {
        Explanation explanation = run(resource("busy-executor"), "model.slowdown.ANY=200", "spark.locality.wait=10min")
                .tried();
        assertThat(explanation.verdict()).contains("not the cause", "makespan rises from 100 s to 3.33 min");
        assertThat(first(explanation, Cause.BUSY_HOST).trial().helps()).isFalse();
    }

    @Test
    void aGainWithinTheNoiseIsNoGain() {
        Explained run = run(BALANCED, "datasets.logs.blocks=40", "rdds.lines.compute={exponential: 5s}");
        // Another order of offers changes every seed's result, but in no one direction.
        Finding luck = new Finding(
                Cause.LONG_TASK,
                "",
                "",
                "",
                List.of(new Setting("model.offerOrder", "fixed")),
                Metric.MAKESPAN_MS,
                null);
        Explanation tried = Trials.run(
                new Explanation(new CriticalPath(List.of()), "", List.of(luck)), run.input(), Runner.threads(1));
        assertThat(tried.findings().get(0).trial().helps()).isFalse();
        assertThat(tried.findings().get(0).trial().text()).contains("gain; makespan goes from");
    }

    @Test
    void aLevelsOwnWaitIsChangedToo() {
        Finding finding = first(
                run(resource("busy-executor"), "spark.locality.wait.node=5s").tried(), Cause.BUSY_HOST);
        assertThat(finding.variation()).isEqualTo("spark.locality.wait:spark.locality.wait.node=0:0");
        assertThat(finding.trial().text()).contains("to 20.0 s");
    }

    @Test
    void trialsAreQuickOnlyForSmallRuns() {
        Explained small = run(resource("reducers-on-one-executor"));
        Explained large =
                run(resource("reducers-on-one-executor"), "rdds.spread.partitions=900", "jobs.reduce.count=100");
        assertThat(Trials.areQuick(small.explanation(), small.input().scenario(), small.summary()))
                .isTrue();
        assertThat(Trials.areQuick(large.explanation(), large.input().scenario(), large.summary()))
                .isFalse();
    }

    @Test
    void fewerExecutorsAreStillEnoughForAllTheJobsTogether() {
        String overlapping = """
                cluster: {racks: 1, hostsPerRack: 20, cores: 4}
                rdds: {skewed: {partitions: 4, compute: [1s, 1s, 1s, 20s]}}
                jobs: [{rdd: skewed, count: 100, every: 2s}]
                """;

        // The jobs keep 10.6 cores busy, though each would fit on 2.
        assertThat(run(overlapping).explanation().findings().get(0).settings())
                .map(Object::toString)
                .contains("spark.executor.instances=6");
    }

    @ParameterizedTest
    @CsvSource({
        "4.3, false, spark.excludeOnFailure.enabled",
        "2.4, false, spark.blacklist.enabled",
        "3.5, true, why they fail."
    })
    void adviceNamesOnlyASwitchThatIsOffAndThatThisVersionReads(String version, boolean isOn, String last) {
        Explained run = Explained.run("""
                cluster: {racks: 1, hostsPerRack: 8, cores: 1}
                rdds: {a: {partitions: 8, compute: 20s}}
                jobs: [{rdd: a}]
                events: [{at: 15s, failTask: random, every: 1s, count: 4}]
                """, "sparkVersion=" + version, "spark.blacklist.enabled=" + isOn);
        assertThat(run.explanation().findings())
                .filteredOn(finding -> finding.cause() == Cause.WASTED_ATTEMPTS)
                .singleElement()
                .extracting(Finding::advice, InstanceOfAssertFactories.STRING)
                .endsWith(isOn ? last : last + " avoids those.");
    }
}
