package loiter.cluster.network;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import loiter.engine.Touchable;
import loiter.event.Footprint;
import org.jspecify.annotations.Nullable;

/** Bytes on their way. Once it has finished or been cancelled it can be started again, so it costs no allocation. */
public abstract class Flow implements Touchable {
    private static final Link[] NO_LINKS = {};

    /** The route. A flow that only uses one disk has none: the disk holds it, and no other link knows of it. */
    Link[] links = NO_LINKS;

    /** It loads each link of the route with its rate times the weight. */
    double[] weights = DoubleArrays.EMPTY_ARRAY;

    /** Its place among the crossings of each link. */
    int[] places = IntArrays.EMPTY_ARRAY;

    int hopCount;

    @Nullable
    Link holder;

    double weightOnHolder;

    /** The reading of the holder's meter at which it finishes. */
    double finishMark;

    int heapPlace;

    /** The rate that its other links keep free for it. It never runs faster. */
    double booking;

    /** The shares of its bytes that enter a host and a rack from outside. */
    double intoHost;

    double intoRack;

    /** A cap on the rate is a link that no other flow crosses. */
    private @Nullable Link cap;

    /** Called when the last byte has arrived. */
    protected abstract void finished();

    @Override
    public long touch(int depth) {
        return (long) hopCount + heapPlace + Footprint.read(cap);
    }

    public final boolean isMoving() {
        return holder != null;
    }

    /** The bytes still to come, or 0 if it is not moving. */
    public final double remaining() {
        return holder == null ? 0 : Math.max(0, finishMark - holder.meter());
    }

    /** In bytes a second, once the links have been shared out at the end of the instant. */
    final double rate() {
        return holder == null ? 0 : holder.rate();
    }

    /** Stops it, if it is moving, without a call of {@link #finished}. */
    public final void cancel() {
        Link from = holder;
        if (from != null) {
            leave(from);
            from.changed();
        }
    }

    /** Adds a link to the route of a flow that is about to start. */
    final void across(Link link, double weight) {
        if (weight < Sharing.ROUNDING) {
            return;
        }
        if (hopCount == links.length) {
            int length = Math.max(5, 2 * hopCount);
            links = Arrays.copyOf(links, length);
            weights = Arrays.copyOf(weights, length);
            places = new int[length];
        }
        links[hopCount] = link;
        weights[hopCount++] = weight;
    }

    final void capAt(double rate, Sharing sharing) {
        if (cap == null) {
            cap = new Link(sharing, rate);
        }
        cap.setCapacity(rate);
        across(cap, 1);
    }

    final boolean isHeldByCap() {
        return holder == cap;
    }

    /** Starts on the link of the route that seems to offer least. If that is wrong, another will claim it. */
    final void start(double bytes) {
        int tightest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int hop = 0; hop < hopCount; hop++) {
            double offer = links[hop].offer(weights[hop]);
            if (offer < least) {
                least = offer;
                tightest = hop;
            }
            links[hop].add(this, hop);
        }
        links[tightest].admit(this, weights[tightest], bytes, least);
    }

    void book(double rate, Link by) {
        double change = rate - booking;
        booking = rate;
        for (int hop = 0; hop < hopCount; hop++) {
            if (links[hop] != by) {
                links[hop].guestBooked(weights[hop] * change, rate);
            }
        }
        by.sharing.trafficChanged(intoHost * change, intoRack * change);
    }

    final void leave(Link from) {
        from.release(this);
        holder = null;
        if (hopCount > 0) {
            book(0, from);
            for (int hop = 0; hop < hopCount; hop++) {
                links[hop].remove(this, hop);
            }
            from.sharing.routedFlowLeft();
            hopCount = 0;
            intoHost = 0;
            intoRack = 0;
        }
    }
}
