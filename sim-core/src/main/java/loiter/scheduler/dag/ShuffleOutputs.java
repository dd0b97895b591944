package loiter.scheduler.dag;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import loiter.scheduler.MapOutputs;
import loiter.scheduler.Shuffle;
import org.jspecify.annotations.Nullable;

/** Which executor holds the output of each map task of one shuffle. */
final class ShuffleOutputs implements MapOutputs {
    final Shuffle shuffle;
    private final int[] executors;
    private int missing;
    private long version;

    /** The maps that each executor has held. Made at the first loss, so that a run without any does not pay for it. */
    private @Nullable Int2ObjectOpenHashMap<IntArrayList> byExecutor;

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
        index(map);
    }

    /** The map tasks whose output is at the executor, ascending. */
    int[] on(int executor) {
        IntArrayList maps = byExecutor().get(executor);
        return maps == null
                ? new int[0]
                : maps.intStream()
                        .filter(map -> executors[map] == executor)
                        .sorted()
                        .distinct()
                        .toArray();
    }

    void removeAllOn(int executor) {
        for (int map : on(executor)) {
            set(map, MISSING);
        }
        byExecutor().remove(executor);
    }

    void removeIf(IntPredicate executorIsGone) {
        for (int executor : byExecutor().keySet().toIntArray()) {
            if (executorIsGone.test(executor)) {
                removeAllOn(executor);
            }
        }
    }

    private Int2ObjectOpenHashMap<IntArrayList> byExecutor() {
        if (byExecutor == null) {
            byExecutor = new Int2ObjectOpenHashMap<>();
            for (int map = 0; map < executors.length; map++) {
                index(map);
            }
        }
        return byExecutor;
    }

    private void index(int map) {
        if (byExecutor != null && executors[map] != MISSING) {
            byExecutor
                    .computeIfAbsent(executors[map], first -> new IntArrayList())
                    .add(map);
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
