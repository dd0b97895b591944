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
 * @param warmUp for how long after its first launch a new executor holds its tasks up, by order of joining
 * @param remoteRead what the {@link Rdd.StageCosts#reads} of a stage cost away from their data
 */
public record Model(
        @Nullable Map<Locality, Double> slowdown,
        OfferOrder offerOrder,
        Distribution overhead,
        Distribution jitter,
        boolean freeRemote,
        Distribution warmUp,
        RemoteRead remoteRead) {

    /** The order in which a round offers the executors. */
    public enum OfferOrder {
        SHUFFLED,
        FIXED
    }

    /** The extra time for each mebibyte that is read from a file, or from a cache, on another host. */
    public record RemoteRead(Range input, Range cache) {
        public static final RemoteRead FREE = new RemoteRead(Range.of(0), Range.of(0));
    }

    /** A time that is the same throughout a run, but not known exactly. Each seed tries another value. */
    public record Range(long low, long likely, long high) {
        /** Steps of this size around a circle leave the most even gaps, however many are taken. */
        private static final long GOLDEN_TURN = 0x9e3779b97f4a7c15L;

        public static Range of(long known) {
            return new Range(known, known, known);
        }

        /** Seed 1 has the likely value, and any run of seeds covers the range evenly. */
        public double forSeed(long seed) {
            return at((((seed - 1) * GOLDEN_TURN + Long.MIN_VALUE) >>> 11) * 0x1.0p-53);
        }

        /** The low value at 0, the likely one at 0.5 and the high one at 1, in equal ratios between them. */
        public double at(double position) {
            double from = (double) (position < 0.5 ? low : likely);
            double to = (double) (position < 0.5 ? likely : high);
            double part = position < 0.5 ? 2 * position : 2 * position - 1;
            return from == 0 ? part * to : from * StrictMath.pow(to / from, part);
        }
    }

    public Model withFreeRemote() {
        return new Model(slowdown, offerOrder, overhead, jitter, true, warmUp, remoteRead);
    }
}
