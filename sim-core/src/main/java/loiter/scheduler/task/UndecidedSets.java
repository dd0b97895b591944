package loiter.scheduler.task;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When thousands of jobs arrive at one instant, each brings a round over all executors, and the sets that refused the
 * free slots in one would refuse them in the next. This keeps the others: those that are new, or have just launched.
 *
 * <p>Whatever could change a set's answer within an instant must {@link #add} that set, or else {@link #forget}.
 */
final class UndecidedSets {
    private final Comparator<TaskSetRun> order;
    private final List<TaskSetRun> forNextRound = new ArrayList<>();
    private final ArrayDeque<TaskSetRun> inThisRound = new ArrayDeque<>();

    /** When all other sets were shown the free slots, or -1 if something has happened since that might move them. */
    private long decidedAt = -1;

    UndecidedSets(Comparator<TaskSetRun> order) {
        this.order = order;
    }

    void add(TaskSetRun set) {
        if (decidedAt >= 0) {
            forNextRound.add(set);
        }
    }

    void forget() {
        decidedAt = -1;
    }

    /** Starts a round over all executors, and returns whether {@link #next} can stand in for all sets in it. */
    boolean begin(long now) {
        boolean areKnown = decidedAt == now;
        inThisRound.clear();
        if (areKnown) {
            forNextRound.stream()
                    .filter(set -> set.entry.isRanked())
                    .distinct()
                    .sorted(order)
                    .forEach(inThisRound::add);
        }
        forNextRound.clear();
        decidedAt = now;
        return areKnown;
    }

    @Nullable
    TaskSetRun next() {
        return inThisRound.poll();
    }
}
