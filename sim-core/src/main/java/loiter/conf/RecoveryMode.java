package loiter.conf;

/** Where the standalone master keeps what its successor needs. With {@code NONE}, it keeps nothing. */
public enum RecoveryMode {
    NONE,
    FILESYSTEM,
    ROCKSDB,
    ZOOKEEPER,
    CUSTOM
}
