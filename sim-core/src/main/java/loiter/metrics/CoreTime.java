package loiter.metrics;

import java.util.Map;

/** Where one application's core time went. */
final class CoreTime {
    private final double coresPerTask;
    private long since;
    private double held;
    private double waiting;
    private double peak;
    private double heldMillis;
    private double waitingMillis;
    private long usefulTaskMillis;
    private long wastedTaskMillis;

    CoreTime(double coresPerTask) {
        this.coresPerTask = coresPerTask;
    }

    void change(long now, double nowHeld, double nowWaiting) {
        double elapsed = (double) (now - since);
        heldMillis += held * elapsed;
        waitingMillis += waiting * elapsed;
        since = now;
        held = nowHeld;
        waiting = nowWaiting;
        if (nowHeld > peak) {
            peak = nowHeld;
        }
    }

    void attemptEnded(long millis, boolean succeeded) {
        if (succeeded) {
            usefulTaskMillis += millis;
        } else {
            wastedTaskMillis += millis;
        }
    }

    /** The most tasks that the application has had room for at once. */
    double peakSlots() {
        return Math.max(1, peak / coresPerTask);
    }

    /** Adds whole core-milliseconds. Each part is cut from what the others leave, so that they add up exactly. */
    void addTo(Map<Metric, Double> values) {
        double left = Math.rint(heldMillis);
        add(values, Metric.HELD_CORE_MS, left);
        left -= add(values, Metric.USEFUL_CORE_MS, Math.min(left, Math.rint(usefulTaskMillis * coresPerTask)));
        left -= add(values, Metric.WASTED_CORE_MS, Math.min(left, Math.rint(wastedTaskMillis * coresPerTask)));
        left -= add(values, Metric.IDLE_LOCALITY_CORE_MS, Math.min(left, Math.rint(waitingMillis)));
        add(values, Metric.IDLE_NO_WORK_CORE_MS, left);
    }

    private static double add(Map<Metric, Double> values, Metric metric, double amount) {
        values.put(metric, values.getOrDefault(metric, 0.0) + amount);
        return amount;
    }
}
