package loiter.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LevelTest {
    @Test
    void slicesHaveRoundWidths() {
        assertThat(Stream.of(0L, 1999L, 2000L, 4000L, 3_600_000L).map(Level::sliceMillis))
                .containsExactly(1L, 1L, 2L, 10L, 2000L);
    }

    @Test
    void meansEqualThoseOfCountingEveryMillisecond() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            int end = 1 + random.nextInt(1 << (1 + seed % 17));
            int[] counted = new int[end];
            Level level = new Level();
            Level other = new Level();
            for (int i = 0; i < 40; i++) {
                int to = random.nextInt(end + 1);
                int from = random.nextInt(to + 1);
                Level chosen = to < end / 8 ? other : level;
                chosen.change(from, 1);
                chosen.change(to, -1);
                IntStream.range(from, to).forEach(millis -> counted[millis]++);
            }
            level.add(other);
            int width = (int) Level.sliceMillis(end);
            double[] expected = IntStream.iterate(0, from -> from < end, from -> from + width)
                    .mapToDouble(from -> Arrays.stream(counted, from, Math.min(from + width, end))
                            .average()
                            .orElseThrow())
                    .toArray();
            assertThat(level.means(end)).as("seed %d", seed).containsExactly(expected, within(1e-9));
        }
    }
}
