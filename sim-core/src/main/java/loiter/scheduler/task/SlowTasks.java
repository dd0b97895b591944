package loiter.scheduler.task;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Looks for attempts that have run too long, in the sets that have any under way. */
final class SlowTasks {
    private final Set<TaskSetRun> watched = new LinkedHashSet<>();

    /** The set speculates, and is launching an attempt when it has no other. */
    void watch(TaskSetRun set) {
        watched.add(set);
    }

    /** Tells of each set in which it marks a task, and returns when the next attempt will have run too long. */
    long mark(long now, Consumer<TaskSetRun> marked) {
        watched.removeIf(set -> set.isZombie || set.attempts.oldest() == null);
        double next = Double.POSITIVE_INFINITY;
        for (TaskSetRun set : watched) {
            next = Math.min(next, markIn(set, now, marked));
        }
        return (long) next;
    }

    private static double markIn(TaskSetRun set, long now, Consumer<TaskSetRun> marked) {
        Speculation speculation = requireNonNull(set.speculation);
        double threshold = speculation.threshold();
        boolean watchesAll = speculation.watchesDecommissions();
        double next = Double.POSITIVE_INFINITY;
        for (TaskAttempt attempt = set.attempts.oldest(); attempt != null; attempt = attempt.later) {
            boolean isLate = now - attempt.launchMillis > threshold;
            if (isLate || (watchesAll && speculation.isDoomed(attempt))) {
                if (attempt.holdsSlot && set.hasLoneCopy(attempt.task) && set.markSlow(attempt)) {
                    marked.accept(set);
                    next = (double) now; // the copy that this round may launch has a clock of its own
                }
            } else {
                next = Math.min(next, attempt.launchMillis + threshold);
                if (!watchesAll) {
                    break; // the rest are younger still
                }
            }
        }
        return next;
    }
}
