package loiter.eventlog.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job.
 *
 * @param ended {@link EventLog#UNKNOWN} if the log stops first
 * @param stages the ids of its final stage and every ancestor, ascending
 * @param query the SQL execution that submitted it
 */
public record LoggedJob(
        int id,
        long submitted,
        long ended,
        boolean succeeded,
        List<Integer> stages,
        @Nullable String pool,
        @Nullable String group,
        @Nullable String query) {

    public boolean hasEnded() {
        return ended != EventLog.UNKNOWN;
    }

    public LoggedJob withTimes(long otherSubmitted, long otherEnded, boolean hasSucceeded) {
        return new LoggedJob(id, otherSubmitted, otherEnded, hasSucceeded, stages, pool, group, query);
    }
}
