package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import loiter.event.TaskOutcome;
import loiter.policy.ClusterView;
import loiter.policy.PerTaskSet;
import loiter.policy.PoolView;
import loiter.policy.Round;
import loiter.policy.TaskSet;
import org.jspecify.annotations.Nullable;

/**
 * An application's task sets in an order of a policy's choosing. The order holds within each pool, and the pools take
 * turns as they do in Spark, so their weights and minimum shares are kept.
 */
final class Lineup {
    /** An order of task sets. */
    interface Rule {
        /** The lowest goes first. */
        double priority(LiveSet live, ClusterView cluster);
    }

    private static final Comparator<LiveSet> BY_PRIORITY = Comparator.comparingDouble(live -> live.priority);
    private static final Comparator<Line> BY_RANK =
            Comparator.comparingLong(line -> line.pool().rank());

    /** Sorting waits until this many attempts have ended, and one more for each set, so it costs little for each. */
    private static final int LEAST_ENDS_PER_SORT = 4;

    private record Line(PoolView pool, List<LiveSet> sets) {}

    final TaskTimes times = new TaskTimes();
    private final Rule rule;
    private final PerTaskSet<LiveSet> sets = new PerTaskSet<>();
    private final Int2ObjectOpenHashMap<LiveSet.Job> jobs = new Int2ObjectOpenHashMap<>();
    private final List<Line> lines = new ArrayList<>();
    private int endsUntilSort;

    Lineup(Rule rule) {
        this.rule = rule;
    }

    LiveSet add(TaskSet set) {
        LiveSet.Job job = jobs.computeIfAbsent(set.info().job().id(), id -> new LiveSet.Job());
        LiveSet live = new LiveSet(set, job, times);
        job.sets.add(live);
        job.waiting = null;
        sets.put(set, live);
        sortSoon();
        return live;
    }

    void remove(TaskSet set) {
        LiveSet live = sets.get(set);
        sets.remove(set);
        live.job.sets.remove(live);
        if (live.job.sets.isEmpty()) {
            jobs.remove(set.info().job().id());
        }
    }

    LiveSet get(TaskSet set) {
        return sets.get(set);
    }

    int jobCount() {
        return jobs.size();
    }

    void attemptEnded(TaskOutcome outcome) {
        endsUntilSort = outcome == TaskOutcome.SUCCESS ? endsUntilSort - 1 : 0;
    }

    void sortSoon() {
        endsUntilSort = 0;
    }

    /** The first set, from which {@link LiveSet#next} leads through the rest. Some may have nothing left to launch. */
    @Nullable
    LiveSet first(Round round) {
        if (endsUntilSort <= 0 || round.offersAll()) {
            sort(round);
        }
        lines.sort(BY_RANK);
        LiveSet first = null;
        for (int i = lines.size() - 1; i >= 0; i--) {
            List<LiveSet> line = lines.get(i).sets();
            line.get(line.size() - 1).next = first;
            first = line.get(0);
        }
        return first;
    }

    private void sort(Round round) {
        lines.clear();
        endsUntilSort = LEAST_ENDS_PER_SORT;
        for (TaskSet set = round.nextTaskSet(); set != null; set = round.nextTaskSet()) {
            if (lines.isEmpty() || !lines.get(lines.size() - 1).pool().equals(set.pool())) {
                lines.add(new Line(set.pool(), new ArrayList<>()));
            }
            LiveSet live = sets.get(set);
            if (live.job.waiting == null) {
                live.job.waiting = round.waitingStages(set).stream()
                        .map(later -> new LiveSet.Later(later.stage(), later.tasks(), times.kindOf(later.stage())))
                        .toList();
            }
            live.priority = rule.priority(live, round.cluster());
            lines.get(lines.size() - 1).sets().add(live);
            endsUntilSort += 1 + live.laterStages().size();
        }
        for (Line line : lines) {
            line.sets().sort(BY_PRIORITY);
            for (int i = 0; i < line.sets().size(); i++) {
                line.sets().get(i).position = i;
                line.sets().get(i).onlyLine = lines.size() == 1 ? line.sets() : null;
                line.sets().get(i).next =
                        i + 1 < line.sets().size() ? line.sets().get(i + 1) : null;
            }
        }
    }
}
