package loiter.conf;

/** The order in which the standalone master considers workers for an application's executors. */
public enum WorkerSelection {
    CORES_FREE_DESC,
    CORES_FREE_ASC,
    MEMORY_FREE_DESC,
    MEMORY_FREE_ASC,
    WORKER_ID
}
