package loiter.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AgendaTest {
    private record Due(long time, Phase phase, int rank) {}

    private static final Comparator<Due> ORDER =
            Comparator.comparingLong(Due::time).thenComparing(Due::phase).thenComparingInt(Due::rank);

    @Test
    void runsStepsByTimePhaseAndRankWhileTheyAreAddedMovedAndCancelled() {
        long[] horizons = {3, 5 * Time.MILLISECOND, 300 * Time.MILLISECOND, 30 * Time.SECOND, 5000 * Time.SECOND};
        for (int seed = 0; seed < 20; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Agenda agenda = new Agenda();
            long grain = seed % 3 == 0 ? 100 * Time.MILLISECOND : 1; // makes crowds at one instant
            Map<Integer, Due> expected = new HashMap<>();
            List<Integer> ran = new ArrayList<>();
            List<Step> steps = IntStream.range(0, 60)
                    .mapToObj(rank -> Step.of(() -> ran.add(rank)))
                    .toList();
            for (int move = 0; move < 20_000; move++) {
                int rank = random.nextInt(steps.size());
                int choice = random.nextInt(10);
                if (choice < 5) {
                    int usual = (seed + move / 4000) % horizons.length; // changes, so that the wheel is refitted
                    long horizon = horizons[random.nextInt(4) == 0 ? random.nextInt(horizons.length) : usual];
                    long time = agenda.now() + random.nextLong(horizon) / grain * grain;
                    Due due = new Due(time, Phase.values()[random.nextInt(3)], rank);
                    agenda.schedule(steps.get(rank), due.time(), due.phase(), rank);
                    expected.put(rank, due);
                } else if (choice < 6) {
                    agenda.cancel(steps.get(rank));
                    expected.remove(rank);
                } else if (agenda.runNext()) {
                    Due first = Collections.min(expected.values(), ORDER);
                    assertThat(ran.remove(0)).as("seed %d", seed).isEqualTo(first.rank());
                    assertThat(agenda.now()).isEqualTo(first.time());
                    expected.remove(first.rank());
                } else {
                    assertThat(expected).isEmpty();
                }
            }
        }
    }

    @Test
    void unrankedStepsRunInOrderOfScheduling() {
        Agenda agenda = new Agenda();
        List<Integer> ran = new ArrayList<>();
        IntStream.range(0, 5).forEach(i -> agenda.at(Time.SECOND, Phase.EVENT, () -> ran.add(i)));
        while (agenda.hasWork()) {
            agenda.runNext();
        }
        assertThat(ran).containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    void ticksAreNoWork() {
        Agenda agenda = new Agenda();
        agenda.at(0, Phase.REVIVE_TICK, () -> {});
        assertThat(agenda.hasWork()).isFalse();
    }
}
