package loiter.policy.builtin;

import loiter.conf.Locality;
import org.jspecify.annotations.Nullable;

/** An attempt that {@link Adaptive} has launched, with what it needs to learn from it. */
final class Flight {
    final LiveSet live;
    final int task;
    final int host;
    final Locality level;
    final long launch;

    /** Null for a local attempt. */
    Links.@Nullable Read read;

    /** Null unless it reads a file from its own host. */
    Links.@Nullable Read localRead;

    /** How much longer than a local attempt it was expected to take. */
    double extraMillis;

    /** Where it is in the list of all that run. */
    int place;

    Flight(LiveSet live, int task, int host, Locality level, long launch) {
        this.live = live;
        this.task = task;
        this.host = host;
        this.level = level;
        this.launch = launch;
    }

    double age(long now) {
        return (double) (now - launch);
    }

    double millisLeft(long now) {
        return Math.max(live.taskMillis() + extraMillis - age(now), (TaskTimes.OVERRUN - 1) * age(now));
    }
}
