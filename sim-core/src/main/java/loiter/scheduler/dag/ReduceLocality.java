package loiter.scheduler.dag;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import loiter.scheduler.Locations;
import loiter.scheduler.MapOutputs;
import loiter.scheduler.RddNode;
import loiter.scheduler.Shuffle;

/** A reducer prefers the hosts of the executors that hold at least a fifth of its input. */
final class ReduceLocality {
    private static final int MAX_PARTITIONS = 1000;
    private static final double MIN_SHARE = 0.2;
    private static final double SIZE_BASE = 1.1;
    private static final int MAX_SIZE_CODE = 255;

    private ReduceLocality() {}

    /** With several shuffles, the hosts that all of them prefer, or failing that those that any does. */
    static Locations of(RddNode reader, MapOutputTracker tracker, IntUnaryOperator hostOfExecutor) {
        if (reader.partitions() >= MAX_PARTITIONS) {
            return Locations.NONE;
        }
        List<IntList> each = new ArrayList<>();
        IntArrayList any = new IntArrayList();
        for (Shuffle shuffle : reader.shuffles()) {
            IntList hosts = hosts(tracker.of(shuffle), hostOfExecutor);
            each.add(hosts);
            any.removeAll(hosts);
            any.addAll(hosts);
        }
        any.sort(null);
        IntArrayList all = new IntArrayList(any);
        each.forEach(all::retainAll);
        IntList hosts = all.isEmpty() ? any : all;
        return hosts.isEmpty() ? Locations.NONE : (partition, places) -> places.addAll(hosts);
    }

    /** A skewed reducer takes the same share of every map's output, so all reducers prefer the same hosts. */
    private static IntList hosts(ShuffleOutputs outputs, IntUnaryOperator hostOfExecutor) {
        if (outputs.maps() >= MAX_PARTITIONS || outputs.shuffle.reducers() >= MAX_PARTITIONS) {
            return IntList.of();
        }
        Int2LongOpenHashMap byExecutor = new Int2LongOpenHashMap();
        long total = 0;
        long lastBytes = 0;
        long recorded = 0;
        for (int map = 0; map < outputs.maps(); map++) {
            if (outputs.executorOf(map) != MapOutputs.MISSING) {
                long bytes = outputs.shuffle.meanBlockBytes(map);
                recorded = bytes == lastBytes ? recorded : recordedSize(bytes);
                lastBytes = bytes;
                byExecutor.addTo(outputs.executorOf(map), recorded);
                total += recorded;
            }
        }
        IntArrayList hosts = new IntArrayList();
        for (Int2LongMap.Entry held : byExecutor.int2LongEntrySet()) {
            int host = hostOfExecutor.applyAsInt(held.getIntKey());
            if ((double) held.getLongValue() / total >= MIN_SHARE && !hosts.contains(host)) {
                hosts.add(host);
            }
        }
        return hosts;
    }

    /** The driver keeps each block's size in one byte, as a power of 1.1. */
    static long recordedSize(long bytes) {
        if (bytes == 0) {
            return 0;
        }
        double code = Math.ceil(StrictMath.log((double) bytes) / StrictMath.log(SIZE_BASE));
        return (long) StrictMath.pow(SIZE_BASE, Math.max(1, Math.min(MAX_SIZE_CODE, code)));
    }
}
