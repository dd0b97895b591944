package loiter.cluster.network;

import java.util.ArrayDeque;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Step;

/** Settles the links that have changed, once at the end of each instant, and adds up the traffic. */
final class Sharing extends Step {
    static final double ROUNDING = 1e-9;

    /** The most that a link's fair share may drift from what its flows have booked elsewhere. */
    static final double MAX_TOLERANCE = 0.008;

    /** With fewer flows, precision is cheap, and the tolerance shrinks in proportion. */
    private static final int FLOWS_AT_MAX_TOLERANCE = 1000;

    final Agenda agenda;
    private final Network.Traffic traffic;
    private final ArrayDeque<Link> unsettled = new ArrayDeque<>();
    private boolean isDue;
    private long round;
    private int routedFlows;
    private double intoHosts;
    private double intoRacks;
    private long reportedIntoHosts;
    private long reportedIntoRacks;

    Sharing(Agenda agenda, Network.Traffic traffic) {
        this.agenda = agenda;
        this.traffic = traffic;
    }

    /** Counts the times that the links have settled. */
    long round() {
        return round;
    }

    double tolerance() {
        return Math.min(routedFlows, FLOWS_AT_MAX_TOLERANCE) * (MAX_TOLERANCE / FLOWS_AT_MAX_TOLERANCE);
    }

    /** For the links around one that has changed, and so has seen to it that the links will settle. */
    void queue(Link link) {
        if (!link.isQueued()) {
            link.setQueued(true);
            unsettled.add(link);
        }
    }

    void changed(Link link) {
        queue(link);
        wake();
    }

    private void wake() {
        if (!isDue) {
            isDue = true;
            agenda.schedule(this, agenda.now(), Phase.LAST);
        }
    }

    void routedFlowCame() {
        routedFlows++;
    }

    void routedFlowLeft() {
        if (--routedFlows == 0) {
            intoHosts = 0;
            intoRacks = 0;
        }
        wake();
    }

    void trafficChanged(double moreIntoHosts, double moreIntoRacks) {
        intoHosts += moreIntoHosts;
        intoRacks += moreIntoRacks;
    }

    @Override
    protected void run() {
        for (Link link = unsettled.poll(); link != null; link = unsettled.poll()) {
            link.setQueued(false);
            link.settle();
        }
        isDue = false;
        round++;
        long hosts = Math.max(0, Math.round(intoHosts));
        long racks = Math.max(0, Math.round(intoRacks));
        if (hosts != reportedIntoHosts || racks != reportedIntoRacks) {
            reportedIntoHosts = hosts;
            reportedIntoRacks = racks;
            traffic.changed((double) hosts, (double) racks);
        }
    }
}
