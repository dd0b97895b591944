package loiter.cluster.network;

import static java.util.Objects.requireNonNull;

import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;

/**
 * A disk, or one direction of a NIC or an uplink. As a step, it is the finish of the first flow that it holds.
 *
 * <p>The flows that it holds all run at one rate, so one meter counts the bytes that each has moved. A change of that
 * rate costs constant time, unless it is large enough to be booked again on the flows' other links. Until then they
 * never run above their booking, so being lazy can leave a link a little idle but cannot overload it.
 */
class Link extends Step {

    /** In tolerances. A guest that is a little too fast wastes no capacity, so it is left alone for longer. */
    private static final int CLAIM_MARGIN = 6;

    /** Pools can make links raise each other's rates in a circle. Once they may only fall, they must come to rest. */
    private static final int MAX_RISES_IN_A_ROUND = 64;

    final Sharing sharing;

    private double capacity;
    private boolean isQueued;

    /** A guest load above this has to queue the link. One comparison is all that most changes of a booking cost. */
    private double quietLoad;

    private final FlowHeap held = new FlowHeap();
    private double heldWeight;
    private int heldWithRoutes;
    private double rate;
    private double booked;
    private long roundOfRises;
    private int rises;
    private double meter;
    private long meterReadAt;

    /** The reading for which the step is scheduled. */
    private double plannedMark;

    private final Crossings crossings = new Crossings();
    private double guestWeight;
    private double guestLoad;

    /** No guest has booked more. */
    private double fastestGuest;

    Link(Sharing sharing, double capacity) {
        this.sharing = sharing;
        this.capacity = capacity;
        quietLoad = capacity;
    }

    final double capacity() {
        return capacity;
    }

    final void setCapacity(double newCapacity) {
        capacity = newCapacity;
        updateQuietLoad();
    }

    final boolean isQueued() {
        return isQueued;
    }

    final void setQueued(boolean queued) {
        isQueued = queued;
        updateQuietLoad();
    }

    private void updateQuietLoad() {
        quietLoad = isQueued ? Double.POSITIVE_INFINITY : holdsFlows() ? Double.NEGATIVE_INFINITY : capacity;
    }

    final double rate() {
        return rate;
    }

    final double guestLoad() {
        return guestLoad;
    }

    final int routedFlows() {
        return crossings.size();
    }

    final boolean holdsFlows() {
        return held.size() > 0;
    }

    final double meter() {
        long now = sharing.agenda.now();
        meter += rate * (now - meterReadAt) * (1.0 / Time.SECOND);
        meterReadAt = now;
        return meter;
    }

    /** About the rate that a new flow could have here: a part of what the guests leave, or at least an equal share. */
    double offer(double weight) {
        return Math.max((capacity - guestLoad) / (heldWeight + weight), capacity / (heldWeight + guestWeight + weight));
    }

    final void add(Flow flow, int hop) {
        crossings.add(flow, hop);
        guestWeight += flow.weights[hop];
    }

    final void remove(Flow flow, int hop) {
        crossings.remove(flow, hop);
        guestWeight -= flow.weights[hop];
        if (crossings.size() == 0) {
            guestWeight = 0;
            guestLoad = 0;
            fastestGuest = 0;
        }
    }

    /** Takes a new flow. The offer stands as its booking until this link has settled, unless others have one. */
    final void admit(Flow flow, double weight, double bytes, double offer) {
        if (flow.hopCount > 0) {
            booked = heldWithRoutes == 0 ? offer : booked;
            sharing.routedFlowCame();
            flow.book(booked, this);
        }
        hold(flow, weight, bytes);
        changed();
    }

    private void hold(Flow flow, double weight, double bytes) {
        flow.holder = this;
        flow.weightOnHolder = weight;
        flow.finishMark = meter() + bytes;
        held.add(flow);
        heldWeight += weight;
        updateQuietLoad();
        if (flow.hopCount > 0) {
            heldWithRoutes++;
            guestWeight -= weight;
        }
    }

    final void release(Flow flow) {
        held.remove(flow);
        heldWeight -= flow.weightOnHolder;
        if (flow.hopCount > 0) {
            heldWithRoutes--;
            guestWeight += flow.weightOnHolder;
        }
        if (held.size() == 0) {
            heldWeight = 0;
            meter = 0;
            rate = 0;
        }
    }

    void guestBooked(double moreLoad, double guestRate) {
        guestLoad += moreLoad;
        if (guestRate > fastestGuest) {
            fastestGuest = guestRate;
        }
        if (guestLoad > quietLoad) {
            sharing.queue(this);
        }
    }

    /** A link that shares no flow with another settles at once. The others wait for the end of the instant. */
    void changed() {
        if (crossings.size() == 0) {
            proceedAt(capacity / heldWeight);
        } else {
            sharing.changed(this);
        }
    }

    /** Shares the link out again, which may unsettle others. */
    void settle() {
        double tolerance = sharing.tolerance();
        boolean wasBooked = heldWithRoutes > 0;
        boolean claimed = isUnfair(CLAIM_MARGIN * tolerance) && claimFastGuests();
        double share = (capacity - guestLoad) / heldWeight;
        if (heldWithRoutes > 0) {
            if (claimed || Math.abs(share - booked) > tolerance * booked) {
                rebook(wasBooked && share > booked && !mayRise() ? booked : share);
            }
            share = Math.min(share, booked);
        }
        proceedAt(share);
    }

    private boolean mayRise() {
        rises = roundOfRises == sharing.round() ? rises + 1 : 1;
        roundOfRises = sharing.round();
        return rises <= MAX_RISES_IN_A_ROUND;
    }

    private boolean isUnfair(double tolerance) {
        return holdsFlows()
                ? fastestGuest * heldWeight > (capacity - guestLoad) * (1 + tolerance)
                : guestLoad > capacity * (1 + Sharing.ROUNDING);
    }

    /** Raises a water level from below until the guests under it, and all others at it, just fill the link. */
    private boolean claimFastGuests() {
        double level =
                Math.max(capacity / (heldWeight + guestWeight), holdsFlows() ? (capacity - guestLoad) / heldWeight : 0);
        int fast = -1;
        while (true) {
            double slowLoad = 0;
            double fastWeight = heldWeight;
            int stillFast = 0;
            fastestGuest = 0;
            for (int i = 0; i < crossings.size(); i++) {
                Flow flow = crossings.flow(i);
                if (flow.holder != this) {
                    if (flow.booking > level) {
                        fastWeight += crossings.weight(i);
                        stillFast++;
                    } else {
                        slowLoad += crossings.weight(i) * flow.booking;
                        fastestGuest = Math.max(fastestGuest, flow.booking);
                    }
                }
            }
            guestLoad = slowLoad;
            if (stillFast == 0) {
                return false;
            }
            if (stillFast == fast) {
                break;
            }
            fast = stillFast;
            level = Math.max(level, (capacity - slowLoad) / fastWeight);
        }
        for (int i = 0; i < crossings.size(); i++) {
            if (crossings.flow(i).booking > level) {
                claim(crossings.flow(i), crossings.weight(i));
            }
        }
        return true;
    }

    private void claim(Flow flow, double weight) {
        Link from = requireNonNull(flow.holder);
        if (from != this) {
            double bytes = flow.remaining();
            from.release(flow);
            from.guestLoad += flow.weightOnHolder * flow.booking;
            sharing.queue(from);
            hold(flow, weight, bytes);
        }
    }

    private void rebook(double share) {
        booked = share;
        for (int i = 0; i < held.size(); i++) {
            Flow flow = held.get(i);
            if (flow.hopCount > 0 && flow.booking != share) {
                flow.book(share, this);
            }
        }
    }

    private void proceedAt(double newRate) {
        if (!holdsFlows()) {
            sharing.agenda.cancel(this);
            return;
        }
        double mark = held.get(0).finishMark;
        if (newRate == rate && mark == plannedMark && isScheduled()) {
            return;
        }
        double bytes = Math.max(0, mark - meter());
        rate = newRate;
        plannedMark = mark;
        if (bytes == Double.POSITIVE_INFINITY) {
            sharing.agenda.cancel(this);
        } else {
            long nanos = Math.min(Math.round(bytes / rate * Time.SECOND), Time.NEVER);
            sharing.agenda.schedule(this, meterReadAt + nanos, Phase.TRANSFER);
        }
    }

    @Override
    public final long touch(int depth) {
        if (depth == 0) {
            return (long) (rate + guestLoad) + held.size() + crossings.size();
        }
        return holdsFlows() ? held.get(0).touch(depth - 1) : 0;
    }

    @Override
    protected final void run() {
        double slack = rate / Time.SECOND + meter() * 1e-14;
        while (holdsFlows() && held.get(0).finishMark <= meter + slack) {
            Flow flow = held.get(0);
            flow.leave(this);
            flow.finished();
        }
        changed();
    }
}
