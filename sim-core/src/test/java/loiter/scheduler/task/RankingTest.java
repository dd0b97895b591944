package loiter.scheduler.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RankingTest {
    @Test
    void walksInOrderOfKeyAndNameWhateverWasPutAndRemoved() {
        for (int seed = 0; seed < 30; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Ranking<Integer> ranking = new Ranking<>();
            List<Ranking.Entry<Integer>> entries = IntStream.range(0, 1 + seed)
                    .mapToObj(item -> new Ranking.Entry<>(item, "pool" + item, item))
                    .toList();
            Map<Integer, Long> keys = new HashMap<>();
            for (int move = 0; move < 400; move++) {
                int item = random.nextInt(entries.size());
                if (random.nextInt(5) == 0) {
                    ranking.remove(entries.get(item));
                    keys.remove(item);
                } else {
                    keys.put(item, random.nextLong(4));
                    ranking.put(entries.get(item), keys.get(item));
                }
                List<Integer> walked = Stream.iterate(
                                ranking.first(), Objects::nonNull, at -> ranking.after(entries.get(at)))
                        .toList();
                Comparator<Integer> order =
                        Comparator.<Integer, Long>comparing(keys::get).thenComparing(at -> "pool" + at);
                assertThat(walked)
                        .as("seed %d", seed)
                        .isEqualTo(keys.keySet().stream().sorted(order).toList());
            }
        }
    }

    @Test
    void fairSharingBreaksTiesBetweenStagesAsText() {
        List<Integer> stages = List.of(0, 1, 2, 9, 10, 11, 19, 100, 101, 99_999, 123_456_789);
        assertThat(stages.stream().sorted(Comparator.comparingLong(PoolQueue::nameRank)))
                .containsExactlyElementsOf(stages.stream()
                        .sorted(Comparator.comparing(stage -> "TaskSet_" + stage + ".0"))
                        .toList());
    }
}
