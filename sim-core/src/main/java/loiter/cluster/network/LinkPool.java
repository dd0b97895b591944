package loiter.cluster.network;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;

/**
 * Many links as one. To its readers it is a link, whose capacity is the rate of one endless flow, the supply, across
 * the real links. The supply is capped a little above what the readers use, so that most of their changes stop here.
 */
final class LinkPool extends Link {
    private static final double HEADROOM = 1.05;

    /** An unused part of the supply is given back once it has wasted this much of the links' whole time. */
    private static final long WASTE_LIMIT = Time.MILLISECOND / 5;

    final List<Link> links = new ArrayList<>();
    final DoubleArrayList shares = new DoubleArrayList();
    private final int hosts;
    private final int streamsOfReader;
    private final Supply supply = new Supply();
    private final Step trim = Step.of(this::trim);

    /** What the links could deliver if nothing else used them. */
    private double ceiling = Double.POSITIVE_INFINITY;

    private double limit;

    /** How many flows the supply counts as, where it competes with others. */
    private double streams;

    LinkPool(Sharing sharing, int hosts, int streamsOfReader) {
        super(sharing, 0);
        this.hosts = hosts;
        this.streamsOfReader = streamsOfReader;
    }

    void drawOn(Link link, double share) {
        links.add(link);
        shares.add(share);
        ceiling = Math.min(ceiling, link.capacity() / share);
    }

    boolean isEmpty() {
        return links.isEmpty();
    }

    @Override
    double offer(double weight) {
        return holdsFlows()
                ? super.offer(weight)
                : Math.max(ceiling - guestLoad(), ceiling / (routedFlows() + 1)) / weight;
    }

    @Override
    void guestBooked(double moreLoad, double guestRate) {
        super.guestBooked(moreLoad, guestRate);
        sharing.queue(this);
    }

    @Override
    void changed() {
        sharing.changed(this);
    }

    @Override
    void settle() {
        boolean canGrow = !supply.isMoving() || supply.isHeldByCap();
        if (canGrow && holdsFlows()) {
            resupply(2 * ceiling);
        } else if (canGrow && guestLoad() > capacity()) {
            resupply(HEADROOM * guestLoad());
        } else if (holdsFlows() && Math.abs(streamsNow() - streams) > streams / 3) {
            resupply(limit);
        } else {
            super.settle();
            planTrim();
        }
    }

    private double streamsNow() {
        return Math.max(hosts, streamsOfReader * routedFlows());
    }

    private double unused() {
        return holdsFlows() ? 0 : capacity() - HEADROOM * HEADROOM * guestLoad();
    }

    private void planTrim() {
        if (unused() <= 0) {
            sharing.agenda.cancel(trim);
            return;
        }
        long due = sharing.agenda.now() + (long) Math.min(WASTE_LIMIT * ceiling / unused(), Time.SECOND);
        if (!trim.isScheduled() || due < trim.time()) {
            sharing.agenda.schedule(trim, due, Phase.TRANSFER);
        }
    }

    private void trim() {
        if (routedFlows() == 0) {
            supply.cancel();
        } else if (unused() > 0) {
            resupply(HEADROOM * guestLoad());
        }
    }

    /** Walks every link. The supply's new booking brings this pool round to settle again. */
    private void resupply(double newLimit) {
        supply.cancel();
        limit = newLimit;
        streams = streamsNow();
        supply.capAt(limit / streams, sharing);
        for (int i = 0; i < links.size(); i++) {
            supply.across(links.get(i), streams * shares.getDouble(i));
        }
        supply.start(Double.POSITIVE_INFINITY);
    }

    private final class Supply extends Flow {
        /** A flow may run up to the tolerance below its booking, so only the rest is passed on. */
        @Override
        void book(double rate, Link by) {
            super.book(rate, by);
            setCapacity(streams * rate * (1 - Sharing.MAX_TOLERANCE));
            sharing.queue(LinkPool.this);
        }

        @Override
        protected void finished() {
            throw new IllegalStateException("the supply is endless");
        }
    }
}
