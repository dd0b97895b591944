package loiter.cluster;

import loiter.engine.Agenda;
import loiter.event.AppInfo;
import loiter.event.Listener;

/** Counts an application's cores, and tells the listener when their use has changed. */
final class CoreUse {
    private final AppInfo app;
    private final Listener listener;
    private long heldCores;

    private int running;

    private long toldCores;
    private int toldRunning;
    private int toldWaiting;

    CoreUse(AppInfo app, Listener listener) {
        this.app = app;
        this.listener = listener;
    }

    void addExecutor(int cores, int sign) {
        heldCores += (long) sign * cores;
    }

    void addRunning(int change) {
        running += change;
    }

    int running() {
        return running;
    }

    /** The waiting slots are those that pending tasks could use but have not been given. */
    void report(Agenda agenda, int waiting) {
        if (heldCores != toldCores || running != toldRunning || waiting != toldWaiting) {
            toldCores = heldCores;
            toldRunning = running;
            toldWaiting = waiting;
            double each = app.coresPerTask();
            listener.coresChanged(agenda.nowMillis(), app, (double) heldCores, running * each, waiting * each);
        }
    }
}
