package loiter.cluster.control;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import loiter.cluster.Execution;
import loiter.cluster.Executor;
import loiter.cluster.Watcher;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.event.JobInfo;
import loiter.event.TaskOutcome;

/** Which executors have written shuffle output, and whether an active job may read it. */
final class ShuffleTracking implements Watcher {
    private final Consumer<Executor> freed;
    private final Map<LiveShuffle, Tracked> shuffles = new HashMap<>();
    private final Int2ObjectOpenHashMap<List<Tracked>> byJob = new Int2ObjectOpenHashMap<>();

    // The shuffles of which each executor has output: all of them, and those of active jobs.
    private final Object2IntOpenHashMap<Executor> held = new Object2IntOpenHashMap<>();
    private final Object2IntOpenHashMap<Executor> needed = new Object2IntOpenHashMap<>();

    private static final class Tracked {
        final Set<Executor> writers = new LinkedHashSet<>();
        int jobs;
    }

    /** The consumer hears of each executor that one of the two questions here has stopped holding back. */
    ShuffleTracking(Consumer<Executor> freed) {
        this.freed = freed;
    }

    boolean holdsOutput(Executor executor) {
        return held.getInt(executor) > 0;
    }

    boolean isNeeded(Executor executor) {
        return needed.getInt(executor) > 0;
    }

    @Override
    public void jobSubmitted(JobInfo job, LiveRdd rdd) {
        List<Tracked> included = new ArrayList<>();
        for (LiveShuffle shuffle : shufflesBehind(rdd)) {
            Tracked tracked = shuffles.computeIfAbsent(shuffle, first -> new Tracked());
            included.add(tracked);
            if (tracked.jobs++ == 0) {
                tracked.writers.forEach(writer -> needed.addTo(writer, 1));
            }
        }
        byJob.put(job.id(), included);
    }

    private static List<LiveShuffle> shufflesBehind(LiveRdd last) {
        List<LiveShuffle> found = new ArrayList<>();
        Set<LiveRdd> seen = new HashSet<>();
        ArrayDeque<LiveRdd> toVisit = new ArrayDeque<>(List.of(last));
        for (LiveRdd rdd = toVisit.poll(); rdd != null; rdd = toVisit.poll()) {
            if (seen.add(rdd)) {
                toVisit.addAll(rdd.narrowParents());
                found.addAll(rdd.shuffles());
                rdd.shuffles().forEach(shuffle -> toVisit.add(shuffle.parent()));
            }
        }
        return found;
    }

    @Override
    public void attemptEnded(Execution execution, TaskOutcome outcome) {
        LiveShuffle output = execution.output();
        if (output != null && outcome == TaskOutcome.SUCCESS) {
            outputArrived(output, execution.on());
        }
    }

    @Override
    public void outputArrived(LiveShuffle shuffle, Executor executor) {
        Tracked tracked = shuffles.get(shuffle);
        if (tracked != null && tracked.writers.add(executor)) {
            held.addTo(executor, 1);
            needed.addTo(executor, Integer.signum(tracked.jobs));
        }
    }

    @Override
    public void jobEnded(JobInfo job) {
        for (Tracked tracked : byJob.remove(job.id())) {
            if (--tracked.jobs == 0) {
                letGo(tracked, needed);
            }
        }
    }

    @Override
    public void forgotten(LiveShuffle shuffle) {
        Tracked tracked = shuffles.remove(shuffle);
        if (tracked != null) {
            letGo(tracked, held);
        }
    }

    private void letGo(Tracked tracked, Object2IntOpenHashMap<Executor> counts) {
        for (Executor writer : tracked.writers) {
            if (counts.addTo(writer, -1) == 1) {
                freed.accept(writer);
            }
        }
    }
}
