package loiter.scheduler.dag;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import loiter.event.Footprint;

/** The partitions that a stage still waits for. */
final class Outstanding {
    private final long[] words;
    private int count;

    Outstanding(int partitions) {
        words = new long[partitions / Long.SIZE + 1];
    }

    void addAll(int partitions) {
        Arrays.fill(words, -1L);
        words[partitions / Long.SIZE] = (1L << partitions) - 1;
        count = partitions;
    }

    void set(int partition, boolean isOutstanding) {
        if (contains(partition) != isOutstanding) {
            words[partition >> 6] ^= 1L << partition;
            count += isOutstanding ? 1 : -1;
        }
    }

    private boolean contains(int partition) {
        return (words[partition >> 6] & (1L << partition)) != 0;
    }

    void addTo(Footprint footprint) {
        footprint.add(this, words);
    }

    int count() {
        return count;
    }

    IntList ascending() {
        return IntArrayList.wrap(BitSet.valueOf(words).stream().toArray());
    }
}
