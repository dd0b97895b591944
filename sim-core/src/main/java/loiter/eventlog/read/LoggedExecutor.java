package loiter.eventlog.read;

/**
 * An executor.
 *
 * @param cores {@link EventLog#UNKNOWN} if only its tasks tell of it
 * @param removed {@link EventLog#UNKNOWN} if it lasted
 * @param released whether the driver let it go, as opposed to losing it
 */
public record LoggedExecutor(String id, String host, int cores, long added, long removed, boolean released) {

    public boolean wasRemoved() {
        return removed != EventLog.UNKNOWN;
    }

    public boolean wasLostBefore(long time) {
        return wasRemoved() && !released && removed < time;
    }
}
