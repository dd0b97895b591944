package loiter.cluster;

import org.jspecify.annotations.Nullable;

/** Whoever places executors and brings faults. It acts on the {@link World}, and hears back through these calls. */
public interface Control {
    /** Called once at time 0, before any step. It must start each application, in its time. */
    void begin();

    /** The application's jobs have ended, and its executors are about to go. */
    void appEnded(Application app);

    /** Failures have excluded the executor, and the driver wants it killed and replaced. */
    void killExcluded(Executor executor);

    /** While a host is excluded, the driver accepts no new executor there. */
    void hostExcluded(Application app, int host, boolean isExcluded);

    /** Why the application, which has stalled, has no executor; null if it has some or the driver can tell. */
    @Nullable
    String whyNoExecutor(Application app);

    /** Called once, after the last application has ended. */
    void finish();
}
