package loiter.conf;

/** How the task sets of an application, or of one pool, share its slots. */
public enum SchedulingMode {
    FIFO,
    FAIR
}
