package loiter.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import loiter.Loiter;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random scenarios under the {@link Checker}. {@code -Dloiter.cases=N} runs more of them. */
class InvariantsTest {
    private static final long CASES = Long.getLong("loiter.cases", 400);

    /** Spark itself leaves such a job waiting for ever. */
    private static final String SPARK_HANGS = "it needs a stage that Spark takes to be running";

    private static Checker run(String yaml) {
        try {
            Loiter loiter = Loiter.parse(yaml);
            Checker checker = new Checker(loiter.input().scenario());
            checker.checkEnd(loiter.run(checker));
            return checker;
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(e + "\nin:\n" + yaml, e);
        }
    }

    @Test
    void everyJobEndsOnceTheFaultsStop() {
        Set<String> seen = new HashSet<>();
        for (long seed = 0; seed < CASES; seed++) {
            String yaml = RandomScenario.withFaults(seed);
            Checker checker = run(yaml);
            if (checker.endings().stream().noneMatch(ending -> ending.reason().startsWith(SPARK_HANGS))) {
                assertThat(checker.endings()).as(yaml).noneMatch(ending -> ending.outcome() == JobOutcome.STALLED);
            }
            checker.events().forEach(event -> seen.add(event.substring(event.lastIndexOf(' ') + 1)));
        }
        assertThat(seen)
                .as("the last words of what the cases reach")
                .contains("FAILED", "FETCH_FAILED", "EXECUTOR_LOST", "KILLED")
                .contains("idle", "notice", "killed", "lost", "stopped", "closed", "it", "released", "cancelled");
    }

    @Test
    void withoutFaultsEveryJobSucceeds() {
        for (long seed = 0; seed < CASES / 2; seed++) {
            String yaml = RandomScenario.calm(-seed - 1);
            assertThat(run(yaml).endings()).as(yaml).allMatch(ending -> ending.outcome() == JobOutcome.SUCCEEDED);
        }
    }

    /** Only with thousands of attempts, or hundreds of stages, is their memory fetched ahead, even after they are killed. */
    @ParameterizedTest
    @CsvSource({"1, 9000, 1, slowdown: {ANY: 2}", "1500, 1, 1, slowdown: {ANY: 2}", "900, 6, 3, overhead: 5ms"})
    void aCrowdedClusterKeepsTheRules(int jobs, int blocks, int replication, String model) {
        Checker checker = run("""
                cluster: {racks: 5, hostsPerRack: 10, cores: 100}
                datasets: {d: {blocks: 9000, replication: %d}}
                spark: {spark.scheduler.mode: FAIR, spark.speculation: true, spark.speculation.quantile: 0.1}
                rdds:
                  map: {read: d, compute: {uniform: [1s, 9s]}}
                  sum: {shuffle: map, partitions: 2, compute: {uniform: [1s, 2s]}}
                jobs: [{rdd: sum, count: %d, blocks: %d}]
                events: [{at: 2s, killExecutor: "1"}, {at: 5s, killExecutor: "2"}]
                model: {%s}
                """.formatted(replication, jobs, blocks, model));
        assertThat(checker.endings()).hasSize(jobs).allMatch(ending -> ending.outcome() == JobOutcome.SUCCEEDED);
    }

    @Test
    void theSameSeedGivesTheSameEvents() {
        LongStream.range(CASES, CASES + CASES / 4)
                .mapToObj(RandomScenario::withFaults)
                .forEach(yaml -> assertThat(run(yaml).events())
                        .as(yaml)
                        .isEqualTo(run(yaml).events()));
    }

    @Test
    void theCheckerCatchesAStageThatRunsWithoutItsInput() {
        Loiter loiter = Loiter.parse("""
                cluster: {racks: 1, hostsPerRack: 1, cores: 2}
                rdds: {map: {partitions: 2}, reduce: {shuffle: map, partitions: 1}}
                jobs: [{rdd: reduce}]
                """);
        Checker checker = new Checker(loiter.input().scenario());
        Listener hidingOneOutput = (Listener) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Listener.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("taskEnded") && ((TaskInfo) arguments[1]).id() == 0) {
                        arguments[2] = TaskOutcome.FAILED;
                    }
                    return method.invoke(checker, arguments);
                });
        assertThatThrownBy(() -> loiter.run(hidingOneOutput))
                .rootCause()
                .hasMessageStartingWith("it starts before its parents have ended");
    }
}
