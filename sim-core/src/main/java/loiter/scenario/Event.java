package loiter.scenario;

import org.jspecify.annotations.Nullable;

/**
 * A fault or a request from outside.
 *
 * @param every if set, the event comes {@code count} times, each this long after {@code at} or the time before
 * @param target the executor, host, rack, job, group, stage or RDD; null where the action takes none, or to draw one
 * @param app whose executor, job, group, stage or RDD is meant; the first application if null
 * @param notice how long a host that will be killed is decommissioned first, as a spot instance is
 * @param replace how long after the loss a like host, or a new master, takes its place; never if null
 * @param silent whether the executor or host just stops answering, so that only a time-out reveals its loss
 */
public record Event(
        long at,
        @Nullable Distribution every,
        int count,
        Action action,
        @Nullable String target,
        @Nullable String app,
        long notice,
        @Nullable Long replace,
        boolean silent) {

    /** In a file, each is a key in camel case. */
    public enum Action {
        KILL_EXECUTOR,
        KILL_HOST,
        KILL_RACK,
        KILL_MASTER,
        FAIL_TASK,
        CANCEL_JOB,
        CANCEL_GROUP,
        CANCEL_STAGE,
        CANCEL_ALL,
        UNPERSIST
    }
}
