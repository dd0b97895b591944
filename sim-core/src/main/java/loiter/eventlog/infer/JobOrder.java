package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import loiter.eventlog.read.LoggedJob;

/**
 * Guesses which jobs the driver waited for before it submitted each job. A job follows the one that ended last in its
 * own query, group or pool, since those stand for a thread, and any that ran beside that one if it waited for them all.
 */
final class JobOrder {
    private static final long MOMENT_MILLIS = 5000;

    /** Jobs that one thread, or one query, has submitted so far. */
    private static final class Lane {
        final List<LoggedJob> ended = new ArrayList<>();
        int running;

        LoggedJob last() {
            return ended.get(ended.size() - 1);
        }
    }

    private final Lane all = new Lane();
    private final Map<String, Lane> lanes = new HashMap<>();
    private final Map<Integer, List<LoggedJob>> after = new HashMap<>();

    /** The jobs have all ended, and are in order of submission. */
    JobOrder(List<LoggedJob> jobs) {
        PriorityQueue<LoggedJob> running =
                new PriorityQueue<>(Comparator.comparingLong(LoggedJob::ended).thenComparingInt(LoggedJob::id));
        for (LoggedJob job : jobs) {
            while (!running.isEmpty() && running.element().ended() <= job.submitted()) {
                LoggedJob done = running.remove();
                for (Lane lane : lanesOf(done)) {
                    lane.running--;
                    lane.ended.add(done);
                }
            }
            after.put(job.id(), awaited(job));
            lanesOf(job).forEach(lane -> lane.running++);
            running.add(job);
        }
    }

    /**
     * A job takes its id, and so its priority, a moment before its submission is logged, and another thread's may slip
     * in between. The replay numbers jobs as they come, so such a job is moved up to keep its place.
     */
    static List<LoggedJob> byPriority(List<LoggedJob> jobs) {
        List<LoggedJob> moved = new ArrayList<>();
        long next = Long.MAX_VALUE;
        for (LoggedJob job : jobs.stream()
                .sorted(Comparator.comparingInt(LoggedJob::id).reversed())
                .toList()) {
            boolean wasOvertaken = next < job.submitted() && job.submitted() - next < MOMENT_MILLIS;
            next = wasOvertaken ? next : job.submitted();
            moved.add(job.withTimes(next, job.ended(), job.succeeded()));
        }
        moved.sort(Comparator.comparingLong(LoggedJob::submitted).thenComparingInt(LoggedJob::id));
        return moved;
    }

    /** The last of them is the one that ended last. */
    List<LoggedJob> before(LoggedJob job) {
        return requireNonNull(after.get(job.id()));
    }

    /** The narrowest first. */
    private List<Lane> lanesOf(LoggedJob job) {
        List<Lane> own = new ArrayList<>();
        if (job.query() != null) {
            own.add(lane("query " + job.query()));
        }
        if (job.group() != null) {
            own.add(lane("group " + job.group()));
        }
        own.add(lane("pool " + Objects.requireNonNullElse(job.pool(), "")));
        own.add(all);
        return own;
    }

    private Lane lane(String key) {
        return lanes.computeIfAbsent(key, any -> new Lane());
    }

    private List<LoggedJob> awaited(LoggedJob job) {
        for (Lane lane : lanesOf(job)) {
            if (!lane.ended.isEmpty() && !wasLeftForAnother(lane)) {
                LoggedJob last = lane.last();
                int first = lane.ended.size() - 1;
                while (lane.running == 0
                        && first > 0
                        && lane.ended.get(first - 1).ended() > last.submitted()) {
                    first--;
                }
                return List.copyOf(lane.ended.subList(first, lane.ended.size()));
            }
        }
        return List.of();
    }

    /** Whether all is quiet and other jobs have come and gone since, as when one thread moves between pools. */
    private boolean wasLeftForAnother(Lane lane) {
        return all.running == 0
                && all.last().id() != lane.last().id()
                && all.last().submitted() >= lane.last().ended();
    }
}
