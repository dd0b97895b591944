package loiter.cluster;

import loiter.engine.Agenda;
import loiter.event.AppInfo;
import loiter.event.Listener;

/** Counts an application's cores, and tells the listener when their use has changed. */
final class CoreUse {
    private final AppInfo app;
    private final Listener listener;
    private long heldCores;
    private long slots;
    private int running;

    private long toldCores;
    private int toldRunning;
    private long toldWaiting;

    CoreUse(AppInfo app, Listener listener) {
        this.app = app;
        this.listener = listener;
    }

    int slotsOf(int cores) {
        return app.slotsOf(cores);
    }

    void addExecutor(int cores, int sign) {
        heldCores += (long) sign * cores;
        slots += (long) sign * slotsOf(cores);
    }

    void addRunning(int change) {
        running += change;
    }

    int running() {
        return running;
    }

    void report(Agenda agenda, int pendingTasks) {
        long waiting = Math.min(slots - running, pendingTasks);
        if (heldCores != toldCores || running != toldRunning || waiting != toldWaiting) {
            toldCores = heldCores;
            toldRunning = running;
            toldWaiting = waiting;
            double each = app.coresPerTask();
            listener.coresChanged(agenda.nowMillis(), app, (double) heldCores, running * each, (double) waiting * each);
        }
    }
}
