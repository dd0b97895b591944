package loiter.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import loiter.Loiter;
import org.junit.jupiter.api.Test;

class FootprintTest {
    private static final String SCENARIO = """
            cluster: {racks: 1, hostsPerRack: 1, cores: 2}
            rdds: {work: {partitions: 100}}
            jobs: [{rdd: work}]
            """;

    /** Replaces what it keeps for the stage at each task. */
    private static final class Keeper implements Listener {
        final List<StageAttempt> attempts = new ArrayList<>();
        final PerStage<Long> lastStart = new PerStage<>();

        @Override
        public void stageSubmitted(long now, StageAttempt attempt) {
            attempts.add(attempt);
        }

        @Override
        public void taskStarted(long now, TaskInfo task) {
            lastStart.put(task.stage(), now);
        }
    }

    private static StageAttempt attemptOfARun() {
        Keeper keeper = new Keeper();
        Loiter.parse(SCENARIO).run(keeper);
        return keeper.attempts.get(0);
    }

    @Test
    void anAttemptThatIsKeptHoldsOnToNothing() {
        assertThat(attemptOfARun().footprint().take()).isEmpty();
    }

    @Test
    void theAttemptsOfEqualRunsAreEqual() {
        StageAttempt first = attemptOfARun();
        assertThat(attemptOfARun()).isEqualTo(first).hasSameHashCodeAs(first).hasToString(first.toString());
    }
}
