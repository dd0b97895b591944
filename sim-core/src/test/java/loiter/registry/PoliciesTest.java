package loiter.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import loiter.Loiter;
import loiter.conf.Locality;
import loiter.metrics.Metric;
import loiter.policy.Parameter;
import loiter.policy.Policy;
import loiter.policy.PolicyException;
import loiter.policy.PolicyProvider;
import loiter.policy.Round;
import loiter.policy.Settings;
import loiter.policy.TaskSet;
import loiter.scenario.InputException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Finding policies, reading their parameters, and blaming them. */
class PoliciesTest {
    private static final String SCENARIO = """
            cluster: {racks: 1, hostsPerRack: 2, cores: 2}
            rdds: {work: {partitions: 8, compute: 1s}}
            jobs: [{rdd: work}]
            """;

    private final ClassLoader original = Thread.currentThread().getContextClassLoader();

    @TempDir
    Path folder;

    /** Breaks the rule of a given number, or starts late. */
    public static class Rogue implements PolicyProvider {
        static final Parameter<Integer> FAULT = Parameter.count("fault", 0);
        static final Parameter<Long> START = Parameter.duration("start", "0");
        static final Parameter<Double> FACTOR = Parameter.number("factor", 1);
        static final Parameter<Boolean> PROMPT = Parameter.flag("prompt", false);

        @Override
        public String name() {
            return "rogue";
        }

        @Override
        public String description() {
            return "Misbehaves";
        }

        @Override
        public List<Parameter<?>> parameters() {
            return List.of(FAULT, START, FACTOR, PROMPT);
        }

        @Override
        public Policy create(Settings settings) {
            int fault = settings.get(FAULT);
            long start = settings.get(PROMPT) ? 0 : (long) (settings.get(START) * settings.get(FACTOR));
            if (fault == 9) {
                throw new IllegalStateException("no licence");
            }
            return round -> {
                TaskSet set = round.nextTaskSet();
                switch (fault) {
                    case 1 -> throw new IllegalStateException("oops");
                    case 2 -> {}
                    case 3 -> round.wakeAt(round.now() + 1);
                    case 4 -> round.wakeAt(Long.MAX_VALUE - 1);
                    case 5 -> round.wakeAt(round.now());
                    case 6 -> round.launch(set, 0, 99);
                    case 7 -> round.launch(set, 0, round.nextOffer(Round.NONE));
                    default -> {
                        if (round.now() < start) {
                            round.wakeAt(start);
                        } else {
                            round.deal(set, Locality.ANY);
                        }
                    }
                }
            };
        }
    }

    /** Takes a built-in policy's name. */
    public static final class Impostor extends Rogue {
        @Override
        public String name() {
            return "delay";
        }
    }

    private void provide(String className) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(PolicyProvider.class.getName()), className);
        Thread.currentThread()
                .setContextClassLoader(
                        new URLClassLoader(new URL[] {folder.toUri().toURL()}, original));
    }

    @AfterEach
    void restoreLoader() {
        Thread.currentThread().setContextClassLoader(original);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            adaptiv                             | policy: there is no policy 'adaptiv'; did you mean 'adaptive'?
            sparrow                             | there are delay, no-delay,
            {name: skip-count, maxskip: 3}      | policy.maxskip: skip-count has no parameter 'maxskip'; did you mean 'maxSkips'?
            {name: delay, maxSkips: 3}          | it needs policy=skip-count
            {name: adaptive, wait: 3}           | has no parameter 'wait', nor any other
            {name: skip-count, maxSkips: -1}    | expected a whole number from 0
            {name: skip-count, maxSkips: 1.5}   | expected a whole number from 0
            {name: min-cost, omega: lots}       | policy.omega: expected a number
            {name: min-cost, omega: 0}          | min-cost refuses its parameters
            {name: rogue, start: 5}             | needs a unit
            {name: rogue, start: 0.5ms}         | whole milliseconds
            {name: rogue, prompt: maybe}        | expected true or false
            """)
    void aWrongChoiceIsRefusedAsTheInputIsRead(String policy, String message) throws IOException {
        provide(Rogue.class.getName());
        assertThatThrownBy(() -> Loiter.parse(SCENARIO + "policy: " + policy))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("scenario.yaml:4: ")
                .hasMessageContaining(message);
    }

    @Test
    void parametersReachAPolicyOnOtherThreads() throws IOException {
        provide(Rogue.class.getName());
        Loiter loiter = Loiter.parse(SCENARIO + "policy: {name: rogue, factor: 0.5}\nmodel: {overhead: 0ms}");
        assertThat(loiter.sweep("policy.start=1.5s,1h", "policy.prompt=false,TRUE")
                        .table()
                        .rows())
                .map(row -> row.mean(Metric.MAKESPAN_MS))
                .containsExactly(2750.0, 2000.0, 1_802_000.0, 2000.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | failed at 0 ms: java.lang.IllegalStateException: oops
            2 | launches nothing, though 8 tasks are pending and 4 slots are free
            3 | launches nothing
            4 | launches nothing
            5 | to be woken at 0 ms
            6 | executor 99 has no free slot on offer
            7 | task 0 of stage 0 is not pending
            9 | could not be made: java.lang.IllegalStateException: no licence
            """)
    void aFaultyPolicyIsNamed(String fault, String message) throws IOException {
        provide(Rogue.class.getName());
        for (String excludes : List.of("false", "true")) {
            Loiter loiter = Loiter.parse(SCENARIO + "policy: rogue").with("spark.excludeOnFailure.enabled", excludes);
            assertThatThrownBy(() -> loiter.with("policy.fault", fault).run())
                    .isInstanceOf(PolicyException.class)
                    .hasMessageStartingWith("policy rogue ")
                    .hasMessageContaining(message);
        }
    }

    @Test
    void twoPoliciesMayNotShareAName() throws IOException {
        provide(Impostor.class.getName());
        assertThatThrownBy(Policies::all)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("two policies are named 'delay'");
    }

    @Test
    void aBuiltInPolicyNeedsNoSearchOfTheClassPath() throws IOException {
        provide("no.such.Provider");
        assertThat(Loiter.parse(SCENARIO).with("policy", "adaptive").run().isHealthy())
                .isTrue();
        assertThatThrownBy(Policies::all).isInstanceOf(InputException.class).hasMessageContaining("no.such.Provider");
    }

    @Test
    void sparksWaitsTakeEffectOnlyUnderPoliciesThatReadThem() {
        Loiter waiting = Loiter.parse(SCENARIO).with("spark.locality.wait.node", "1s");
        assertThat(Policies.names())
                .filteredOn(policy -> waiting.with("policy", policy)
                        .input()
                        .ineffectiveSettings()
                        .isEmpty())
                .containsExactly("delay", "shortest-first", "critical-path");
    }
}
