package loiter.cluster.lineage;

import loiter.engine.Draws;
import loiter.scenario.Distribution;
import loiter.scenario.Rdd;
import loiter.scheduler.Shuffle;

/** One shuffle dependency of a run. A block's size is its map's output times its reducer's share. */
public final class LiveShuffle implements Shuffle {
    private static final long NOMINAL_BLOCK_BYTES = 1 << 20;

    private final LiveRdd parent;
    private final Rdd reader;
    private final int rank;
    private final Draws skewDraws;
    private final boolean derivesSizes;
    private double totalBytes = Double.NaN;
    private double totalSkew = Double.NaN;

    LiveShuffle(LiveRdd parent, Rdd reader, int rank, Draws skewDraws, boolean derivesSizes) {
        this.parent = parent;
        this.reader = reader;
        this.rank = rank;
        this.skewDraws = skewDraws;
        this.derivesSizes = derivesSizes;
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public LiveRdd parent() {
        return parent;
    }

    @Override
    public int reducers() {
        return reader.partitions();
    }

    /** Maps count alike where nothing says how big they are. */
    @Override
    public long meanBlockBytes(int map) {
        if (parent.spec().size() != null) {
            return (parent.outputBytes(map) + reducers() - 1) / reducers();
        }
        return derivesSizes ? Math.max(1, parent.outputBytes(map) / reducers()) : NOMINAL_BLOCK_BYTES;
    }

    /** The part of every map's output that goes to the reducer. */
    public double share(int reducer) {
        Distribution skew = reader.skew();
        if (skew != null && Double.isNaN(totalSkew)) {
            totalSkew = 0;
            for (int i = 0; i < reducers(); i++) {
                totalSkew += skew.draw(skewDraws, i);
            }
        }
        return skew == null || totalSkew == 0 ? 1.0 / reducers() : skew.draw(skewDraws, reducer) / totalSkew;
    }

    public long reducerBytes(int reducer) {
        if (Double.isNaN(totalBytes)) {
            double sum = 0;
            for (int map = 0; map < parent.partitions(); map++) {
                sum += (double) parent.outputBytes(map);
            }
            totalBytes = sum;
        }
        return Math.round(totalBytes * share(reducer));
    }
}
