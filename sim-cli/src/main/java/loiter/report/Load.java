package loiter.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loiter.event.AppInfo;
import tools.jackson.core.JsonGenerator;

/** The use of all applications' cores, and of the network, over time. */
final class Load {
    private final Level held = new Level();
    private final Level busy = new Level();
    private final Level waiting = new Level();
    private final Level betweenHosts = new Level();
    private final Level betweenRacks = new Level();
    private final List<double[]> coresOfApps = new ArrayList<>();
    private final double[] rates = new double[2];

    void coresChanged(long now, AppInfo app, double nowHeld, double nowBusy, double nowWaiting) {
        while (coresOfApps.size() <= app.index()) {
            coresOfApps.add(new double[3]);
        }
        double[] cores = coresOfApps.get(app.index());
        cores[0] = move(held, now, cores[0], nowHeld);
        cores[1] = move(busy, now, cores[1], nowBusy);
        cores[2] = move(waiting, now, cores[2], nowWaiting);
    }

    void networkChanged(long now, double hosts, double racks) {
        rates[0] = move(betweenHosts, now, rates[0], Math.rint(hosts));
        rates[1] = move(betweenRacks, now, rates[1], Math.rint(racks));
    }

    private static double move(Level level, long now, double from, double to) {
        if (from != to) {
            level.change(now, to - from);
        }
        return to;
    }

    /** For each slice, the share of the free cores that were idle for locality. */
    double[] waitingShares(long end) {
        double[] shares = waiting.means(end);
        double[] idle = idle(end);
        Arrays.setAll(shares, i -> shares[i] > 0 ? shares[i] / (shares[i] + idle[i]) : 0);
        return shares;
    }

    private double[] idle(long end) {
        double[] idle = held.means(end);
        double[] used = busy.means(end);
        double[] refused = waiting.means(end);
        Arrays.setAll(idle, i -> Math.max(0, idle[i] - used[i] - refused[i]));
        return idle;
    }

    void write(JsonGenerator json, long end) {
        json.writeNumberProperty("sliceMillis", Level.sliceMillis(end));
        json.writeArrayPropertyStart("cores");
        Data.numbers(json, busy.means(end));
        Data.numbers(json, waiting.means(end));
        Data.numbers(json, idle(end));
        json.writeEndArray();
        json.writeArrayPropertyStart("network");
        for (Level rate : List.of(betweenHosts, betweenRacks)) {
            Data.numbers(json, Arrays.stream(rate.means(end)).map(Math::rint).toArray());
        }
        json.writeEndArray();
    }
}
