package loiter.event;

import loiter.conf.Locality;

/** An attempt of a task. Valid from its start until the call that reports its end returns. */
public interface TaskInfo {
    /** Spark's task id: attempts are numbered in order of launch. */
    long id();

    StageAttempt stage();

    int partition();

    /** Counts the earlier launches of this task in this stage attempt. */
    int attempt();

    ExecutorInfo executor();

    Locality locality();

    boolean speculative();

    long launchMillis();

    /** Bytes read from datasets and caches. This figure and those below are complete once the attempt has ended. */
    long inputBytes();

    long shuffleReadBytes();

    long shuffleWriteBytes();

    /** The bytes read, of either kind, that came from another host. */
    long remoteBytes();

    /** Persisted partitions that it found cached. */
    int cacheHits();

    /** Persisted partitions that it had to compute. */
    int cacheMisses();
}
