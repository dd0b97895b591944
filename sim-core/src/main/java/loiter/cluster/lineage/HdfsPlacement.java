package loiter.cluster.lineage;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.engine.Draws;
import loiter.scenario.Cluster;
import loiter.scenario.Dataset;
import loiter.scheduler.Locations;
import org.jspecify.annotations.Nullable;

/**
 * Draws each block's replicas as HDFS would: the first on the writer or anywhere, the second in another rack, the third
 * beside the second, and the rest anywhere within a cap for each rack. Nothing is stored for a block.
 */
final class HdfsPlacement implements Locations {
    private static final int DRAWS_PER_BLOCK = 1 << 10;

    private final Draws draws;
    private final int replication;
    private final int maxPerRack;

    /** The hosts that may hold a replica, rack by rack. A position is an index here. */
    private final int[] hosts;

    /** For each position, those of its rack. */
    private final int[] rackStart;

    private final int[] rackSize;
    private final int[] writers;
    private final int[] hot;
    private final double hotShare;
    private final int[] chosen;

    HdfsPlacement(Dataset.Hdfs hdfs, List<Cluster.Host> cluster, Map<String, Integer> hostsByName, Draws draws) {
        this.draws = draws;
        List<String> writerNames = hdfs.writer() == null ? List.of() : List.of(hdfs.writer());
        List<String> hotNames = hdfs.hot() == null ? List.of() : hdfs.hot().hosts();
        BitSet holders = new BitSet();
        for (int host = 0; host < cluster.size() && hdfs.hosts().isEmpty(); host++) {
            holders.set(host, cluster.get(host).at() == 0);
        }
        for (List<String> names : List.of(hdfs.hosts(), writerNames, hotNames)) {
            names.forEach(name -> holders.set(requireNonNull(hostsByName.get(name), name)));
        }
        Map<@Nullable String, IntList> racks = new LinkedHashMap<>();
        for (int host = holders.nextSetBit(0); host >= 0; host = holders.nextSetBit(host + 1)) {
            racks.computeIfAbsent(cluster.get(host).rack(), rack -> new IntArrayList())
                    .add(host);
        }
        hosts = new int[holders.cardinality()];
        rackStart = new int[hosts.length];
        rackSize = new int[hosts.length];
        int start = 0;
        for (IntList rack : racks.values()) {
            rack.getElements(0, hosts, start, rack.size());
            Arrays.fill(rackStart, start, start + rack.size(), start);
            Arrays.fill(rackSize, start, start + rack.size(), rack.size());
            start += rack.size();
        }
        writers = positionsOf(writerNames, cluster);
        hot = positionsOf(hotNames, cluster);
        hotShare = hdfs.hot() == null ? 0 : hdfs.hot().share();
        replication = Math.min(hdfs.replication(), hosts.length);
        chosen = new int[replication];
        int cap = (replication - 1) / Math.max(1, racks.size()) + 2;
        maxPerRack = cap == replication ? cap - 1 : cap;
    }

    private int[] positionsOf(List<String> names, List<Cluster.Host> cluster) {
        Set<String> wanted = new HashSet<>(names);
        IntList positions = new IntArrayList();
        for (int position = 0; position < hosts.length && !wanted.isEmpty(); position++) {
            if (wanted.contains(cluster.get(hosts[position]).name())) {
                positions.add(position);
            }
        }
        return positions.toIntArray();
    }

    @Override
    public void addTo(int block, IntArrayList places) {
        if (replication == 0) {
            return;
        }
        long index = (long) block * DRAWS_PER_BLOCK;
        int first = first(index);
        places.add(hosts[first]);
        if (replication == 1) {
            return;
        }
        long bits = draws.bits(index + 1);
        boolean hasOneRack = rackSize[first] == hosts.length;
        int second = hasOneRack
                ? outside(bits, 0, hosts.length, first, 1)
                : outside(bits, 0, hosts.length, rackStart[first], rackSize[first]);
        places.add(hosts[second]);
        boolean hasThird = replication > 2 && !hasOneRack && rackSize[second] > 1;
        int third = hasThird ? outside(bits << Integer.SIZE, rackStart[second], rackSize[second], second, 1) : 0;
        if (hasThird) {
            places.add(hosts[third]);
        }
        int count = hasThird ? 3 : 2;
        if (count < replication) {
            chosen[0] = first;
            chosen[1] = second;
            chosen[2] = third;
            addFurther(index, count, places);
        }
    }

    private void addFurther(long index, int from, IntArrayList places) {
        for (int count = from; count < replication; count++) {
            chosen[count] = further(index + count, count);
            places.add(hosts[chosen[count]]);
        }
    }

    private int first(long index) {
        if (hotShare > 0 && draws.uniform(~index) < hotShare) {
            return hot[draws.below(index, hot.length)];
        }
        if (writers.length > 0) {
            return writers[0];
        }
        int position = draws.below(index, hosts.length);
        for (int i = 2; hot.length < hosts.length && Arrays.binarySearch(hot, position) >= 0; i++) {
            position = draws.below(~index + i * (1L << 48), hosts.length); // the hot hosts have had their share
        }
        return position;
    }

    /** A position in a range but not in a gap within it, from the high half of the bits. */
    private static int outside(long bits, int start, int size, int gapStart, int gapSize) {
        int position = start + (int) (((bits >>> Integer.SIZE) * (size - gapSize)) >>> Integer.SIZE);
        return position + (gapSize & ((gapStart - 1 - position) >> 31)); // no branch: it could not be predicted
    }

    /** Draws among the hosts that hold no replica yet, preferring those whose rack is below its cap. */
    private int further(long index, int count) {
        Draws tries = draws.of(index);
        for (int attempt = 0; ; attempt++) {
            int position = tries.below(attempt, hosts.length);
            boolean isTaken = false;
            int inRack = 0;
            for (int i = 0; i < count; i++) {
                isTaken |= chosen[i] == position;
                inRack += rackStart[chosen[i]] == rackStart[position] ? 1 : 0;
            }
            if (!isTaken && (inRack < maxPerRack || rackSize[position] == hosts.length || attempt > 4 * hosts.length)) {
                return position;
            }
        }
    }
}
