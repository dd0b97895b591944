package loiter.scheduler.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loiter.engine.Draws;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;

class OfferOrderTest {
    private final OfferOrder order = new OfferOrder(Draws.seeded(1));

    @Test
    void everyRankBelongsToOneExecutor() {
        for (int executors : new int[] {1, 255, 256, 257, 10_000}) {
            order.shuffle(executors, 0, executors);
            assertThat(order.ranks()).isGreaterThanOrEqualTo(executors);
            assertThat(IntStream.range(0, order.ranks()).allMatch(rank -> order.rankOf(order.executorAt(rank)) == rank))
                    .isTrue();
        }
    }

    @Test
    void allOrdersOfASmallClusterAreEquallyLikely() {
        Map<List<Integer>, Long> counts = IntStream.range(0, 24_000)
                .mapToObj(second -> {
                    order.shuffle(second * 1000L, -1, 4);
                    return Stream.of(0, 1, 2, 3)
                            .sorted(Comparator.comparingInt(order::rankOf))
                            .toList();
                })
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        double[] even = new double[24];
        Arrays.fill(even, 1000);
        long[] seen = counts.values().stream().mapToLong(Long::longValue).toArray();
        assertThat(new ChiSquareTest().chiSquareTest(even, seen)).isGreaterThan(0.001);
    }
}
