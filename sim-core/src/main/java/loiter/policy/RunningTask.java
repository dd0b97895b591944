package loiter.policy;

import loiter.conf.Locality;

/** An attempt, as the driver knows it. */
public interface RunningTask {
    /** The task's number in its set. */
    int task();

    int executor();

    Locality locality();

    boolean speculative();

    long launchMillis();
}
