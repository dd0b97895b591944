package loiter.explain;

import loiter.conf.Locality;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;

/** How long the attempts of one stage attempt took, and which of them ended it. */
final class StageTimes {
    private int successes;
    private long millis;
    private int localSuccesses;
    private long localMillis;
    private int remoteSuccesses;
    private long remoteMillis;
    private int failures;
    private long lastLaunch;
    private long lastMillis;
    private int lastPartition;
    private boolean lastWasRetry;
    private boolean lastWasRemote;
    private String lastHost = "";

    void ended(long now, TaskInfo task, TaskOutcome outcome) {
        if (outcome != TaskOutcome.SUCCESS) {
            failures += outcome == TaskOutcome.KILLED ? 0 : 1;
            return;
        }
        long took = now - task.launchMillis();
        Locality level = task.locality();
        successes++;
        millis += took;
        if (level.isRemote()) {
            remoteSuccesses++;
            remoteMillis += took;
        } else if (level != Locality.NO_PREF) {
            localSuccesses++;
            localMillis += took;
        }
        if (successes == 1 || now > lastLaunch + lastMillis || took > lastMillis) {
            lastLaunch = task.launchMillis();
            lastMillis = took;
            lastPartition = task.partition();
            lastWasRetry = task.attempt() > 0 && !task.speculative();
            lastWasRemote = level.isRemote();
            lastHost = task.executor().host();
        }
    }

    int successes() {
        return successes;
    }

    int localSuccesses() {
        return localSuccesses;
    }

    int remoteSuccesses() {
        return remoteSuccesses;
    }

    int failures() {
        return failures;
    }

    /** The time of all successful attempts together. */
    long millis() {
        return millis;
    }

    double mean() {
        return (double) millis / Math.max(1, successes);
    }

    double localMean() {
        return (double) localMillis / Math.max(1, localSuccesses);
    }

    double remoteMean() {
        return (double) remoteMillis / Math.max(1, remoteSuccesses);
    }

    double meanOfAllButLast() {
        return (double) (millis - lastMillis) / Math.max(1, successes - 1);
    }

    /** The last task is the one that succeeded last, and the longest of several that did so at once. */
    long lastLaunch() {
        return lastLaunch;
    }

    long lastMillis() {
        return lastMillis;
    }

    int lastPartition() {
        return lastPartition;
    }

    boolean lastWasRetry() {
        return lastWasRetry;
    }

    boolean areRemoteOnesSlow() {
        return localSuccesses > 0 && remoteMean() > 1.5 * localMean();
    }

    /**
     * Whether the last task's length may be down to where it ran: it is about as long as the other remote ones or, if
     * there are none, as this many local ones.
     */
    boolean isLastSlowForBeingRemote(double usualFactor) {
        double usual = remoteSuccesses > 1 ? remoteMean() : usualFactor * localMean();
        return lastWasRemote && areRemoteOnesSlow() && lastMillis < 2 * usual;
    }

    String lastHost() {
        return lastHost;
    }
}
