package loiter.explain;

import loiter.event.AppInfo;

/** Running totals of what one application's cores did. Two readings give the totals for the time between them. */
final class CoreTotals {
    /**
     * Core-milliseconds held, busy and waiting for locality, then two spans in milliseconds.
     *
     * @param waitingSpan the time for which any core was free although a task was pending
     * @param delay how much of that time held the pending tasks up
     */
    record Reading(double held, double busy, double waiting, double waitingSpan, double delay) {
        static final Reading ZERO = new Reading(0, 0, 0, 0, 0);

        Reading since(Reading start) {
            return new Reading(
                    held - start.held,
                    busy - start.busy,
                    waiting - start.waiting,
                    waitingSpan - start.waitingSpan,
                    delay - start.delay);
        }
    }

    private final AppInfo app;
    private long since;
    private double held;
    private double busy;
    private double waiting;
    private double stranded;
    private double busySpan;
    private double peakBusy;
    private double heldTotal;
    private double busyTotal;
    private double waitingTotal;
    private double waitingSpan;
    private double delay;

    CoreTotals(AppInfo app) {
        this.app = app;
    }

    void change(long now, double nowHeld, double nowBusy, double nowWaiting) {
        advance(now);
        held = nowHeld;
        busy = nowBusy;
        waiting = nowWaiting;
    }

    /** Counts the cores of an executor that joins (+1) or leaves (-1) which are too few for another task. */
    void executorChanged(long now, int cores, int direction) {
        advance(now);
        stranded += direction * (cores - app.slotsOf(cores) * app.coresPerTask());
    }

    Reading read(long now) {
        advance(now);
        return new Reading(heldTotal, busyTotal, waitingTotal, waitingSpan, delay);
    }

    double waitingSpan(long now) {
        advance(now);
        return waitingSpan;
    }

    /** Over the time in which any were. */
    double meanBusy() {
        return busySpan > 0 ? busyTotal / busySpan : 0;
    }

    double peakBusy() {
        return peakBusy;
    }

    private void advance(long now) {
        if (now == since) {
            return;
        }
        double elapsed = (double) (now - since);
        since = now;
        heldTotal += held * elapsed;
        busyTotal += busy * elapsed;
        busySpan += busy > 0 ? elapsed : 0;
        peakBusy = busy > peakBusy ? busy : peakBusy;
        if (waiting > 0) {
            waitingTotal += waiting * elapsed;
            waitingSpan += elapsed;
            // With room for every pending task, only the wait holds them.
            // Otherwise it slows them by what it leaves idle.
            boolean roomForAll = held - stranded - busy - waiting > app.coresPerTask() / 2;
            delay += roomForAll ? elapsed : elapsed * waiting / (waiting + busy);
        }
    }
}
