package loiter.scenario;

import java.util.Map;
import loiter.conf.Locality;
import org.jspecify.annotations.Nullable;

/**
 * What tasks cost.
 *
 * @param slowdown if set, replaces disks and network by a factor for each level; a missing level has the factor 1
 * @param overhead the launch and result cost of each attempt
 * @param jitter a factor on compute time, drawn for each attempt
 * @param freeRemote whether every read costs what a local one would, which bounds what any policy can gain
 */
public record Model(
        @Nullable Map<Locality, Double> slowdown,
        OfferOrder offerOrder,
        Distribution overhead,
        Distribution jitter,
        boolean freeRemote) {

    /** The order in which a round offers the executors. */
    public enum OfferOrder {
        SHUFFLED,
        FIXED
    }

    public Model withFreeRemote() {
        return new Model(slowdown, offerOrder, overhead, jitter, true);
    }
}
