package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongMaps;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the tasks that prefer each host. A set's preferences never change, so each set is counted once. */
final class HostPreferences {
    /** The preferences of a larger set are judged from a sample. */
    private static final int MOST_TASKS_COUNTED = 100_000;

    private final Executors executors;
    private final Map<TaskSetRun, Int2LongMap> bySet = new HashMap<>();

    HostPreferences(Executors executors) {
        this.executors = executors;
    }

    Int2LongMap addUp(List<TaskSetRun> sets) {
        bySet.keySet().removeIf(set -> set.isZombie);
        Int2LongOpenHashMap total = new Int2LongOpenHashMap();
        for (TaskSetRun set : sets) {
            if (!set.isZombie) {
                Int2LongMaps.fastForEach(
                        bySet.computeIfAbsent(set, this::count),
                        host -> total.addTo(host.getIntKey(), host.getLongValue()));
            }
        }
        return total;
    }

    private Int2LongMap count(TaskSetRun set) {
        Int2LongOpenHashMap counts = new Int2LongOpenHashMap();
        int stride = 1 + set.info().tasks() / MOST_TASKS_COUNTED;
        for (int task = 0; task < set.info().tasks(); task += stride) {
            set.placesOf(task).forEach((int place) -> counts.addTo(executors.hostOfPlace(place), stride));
        }
        return counts;
    }
}
