package loiter.policy.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MinCostFlowTest {
    @Test
    void findsTheCheapestAssignment() {
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            int[] room = random.ints(1 + random.nextInt(4), 1, 3).toArray();
            int[] reward = random.ints(1 + random.nextInt(6), 0, 12).toArray();
            int[][] cost = new int[reward.length][];
            MinCostFlow flow = new MinCostFlow();
            int[] slots =
                    IntStream.range(0, room.length).map(slot -> flow.addNode()).toArray();
            int[] tasks = IntStream.range(0, reward.length)
                    .map(task -> flow.addNode())
                    .toArray();
            for (int slot = 0; slot < room.length; slot++) {
                flow.addArc(slots[slot], MinCostFlow.SINK, room[slot], 0);
            }
            for (int task = 0; task < reward.length; task++) {
                cost[task] = random.ints(room.length, 0, 10).toArray();
                flow.addArc(MinCostFlow.SOURCE, tasks[task], 1, -reward[task]);
                for (int slot = 0; slot < room.length; slot++) {
                    flow.addArc(tasks[task], slots[slot], 1, cost[task][slot]);
                }
            }
            flow.solve();
            long least = cheapest(0, reward, cost, room);
            long paid = 0;
            for (int task = 0; task < reward.length; task++) {
                int last = flow.takePathFrom(tasks[task]);
                if (last != MinCostFlow.NO_PATH) {
                    paid += cost[task][last - slots[0]] - reward[task];
                    assertThat(room[last - slots[0]]--).isPositive();
                }
            }
            assertThat(paid).as("seed %d", seed).isEqualTo(least);
        }
    }

    private static long cheapest(int task, int[] reward, int[][] cost, int[] room) {
        if (task == reward.length) {
            return 0;
        }
        long least = cheapest(task + 1, reward, cost, room);
        for (int slot = 0; slot < room.length; slot++) {
            if (room[slot]-- > 0) {
                least = Math.min(least, cost[task][slot] - reward[task] + cheapest(task + 1, reward, cost, room));
            }
            room[slot]++;
        }
        return least;
    }
}
