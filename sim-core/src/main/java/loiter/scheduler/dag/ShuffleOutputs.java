package loiter.scheduler.dag;

import java.util.Arrays;
import java.util.function.IntPredicate;
import loiter.scheduler.MapOutputs;
import loiter.scheduler.Shuffle;

/** Which executor holds the output of each map task of one shuffle. */
final class ShuffleOutputs implements MapOutputs {
    final Shuffle shuffle;
    private final int[] executors;
    private int missing;
    private long version;

    ShuffleOutputs(Shuffle shuffle) {
        this.shuffle = shuffle;
        missing = shuffle.parent().partitions();
        executors = new int[missing];
        Arrays.fill(executors, MISSING);
    }

    void set(int map, int executor) {
        missing += (executor == MISSING ? 1 : 0) - (executors[map] == MISSING ? 1 : 0);
        executors[map] = executor;
        version++;
    }

    void removeIf(IntPredicate executorIsGone) {
        for (int map = 0; map < executors.length; map++) {
            if (executors[map] != MISSING && executorIsGone.test(executors[map])) {
                set(map, MISSING);
            }
        }
    }

    int maps() {
        return executors.length;
    }

    @Override
    public int executorOf(int map) {
        return executors[map];
    }

    @Override
    public boolean isComplete() {
        return missing == 0;
    }

    @Override
    public long version() {
        return version;
    }
}
