package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loiter.policy.ClusterView;
import loiter.policy.Machines;
import loiter.scheduler.Locations;
import loiter.scheduler.Scheduler;

/** An application's executors, indexed by host and rack, and by whether they have a free slot. */
final class Executors implements ClusterView {
    private final Machines machines;
    private ExecutorState[] all = new ExecutorState[8];
    private int count;
    private final Int2ObjectOpenHashMap<List<ExecutorState>> aliveByHost = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<List<ExecutorState>> aliveByRack = new Int2ObjectOpenHashMap<>();
    private int[] slotsByHost = IntArrays.EMPTY_ARRAY;
    private long[] withFreeSlot = new long[1];
    private int countWithFreeSlot;
    private int freeSlots;
    private int totalSlots;

    Executors(Machines machines) {
        this.machines = machines;
    }

    ExecutorState add(Scheduler.NewExecutor joined) {
        ExecutorState executor = new ExecutorState(joined, machines.rackOf(joined.host()));
        all = count < all.length ? all : Arrays.copyOf(all, 2 * count);
        all[count++] = executor;
        withFreeSlot = LongArrays.grow(withFreeSlot, executor.index / Long.SIZE + 1);
        aliveByHost.computeIfAbsent(executor.host, host -> new ArrayList<>()).add(executor);
        aliveByRack.computeIfAbsent(executor.rack, rack -> new ArrayList<>()).add(executor);
        totalSlots += executor.slots;
        slotsByHost = IntArrays.grow(slotsByHost, executor.host + 1);
        slotsByHost[executor.host] += executor.slots;
        recount(executor);
        return executor;
    }

    ExecutorState get(int index) {
        return all[index];
    }

    List<ExecutorState> all() {
        return Arrays.asList(all).subList(0, count);
    }

    List<ExecutorState> aliveOnHost(int host) {
        return aliveByHost.getOrDefault(host, List.of());
    }

    List<ExecutorState> aliveInRack(int rack) {
        return aliveByRack.getOrDefault(rack, List.of());
    }

    int hostOfPlace(int place) {
        return Locations.isExecutor(place) ? hostOf(Locations.executorAt(place)) : place;
    }

    void addBusySlots(ExecutorState executor, int change) {
        executor.busySlots += change;
        recount(executor);
    }

    void withhold(ExecutorState executor) {
        executor.isWithheld = true;
        reconsider(executor);
    }

    void setExcluded(ExecutorState executor, boolean isExcluded) {
        executor.isExcluded = isExcluded;
        reconsider(executor);
    }

    void retire(ExecutorState executor) {
        if (executor.isAlive) {
            executor.isAlive = false;
            reconsider(executor);
            aliveOnHost(executor.host).remove(executor);
            aliveInRack(executor.rack).remove(executor);
            totalSlots -= executor.slots;
            slotsByHost[executor.host] -= executor.slots;
        }
    }

    private void reconsider(ExecutorState executor) {
        executor.offeredSlots = executor.isAlive && !executor.isWithheld && !executor.isExcluded ? executor.slots : 0;
        recount(executor);
    }

    private void recount(ExecutorState executor) {
        int before = executor.freeSlots;
        int free = Math.max(0, executor.offeredSlots - executor.busySlots);
        executor.freeSlots = free;
        freeSlots += free - before;
        int change = Math.min(free, 1) - Math.min(before, 1); // 1 or -1 if it begins or ceases to have a free slot
        countWithFreeSlot += change;
        withFreeSlot[executor.index >> 6] ^= (change & 1L) << executor.index;
    }

    int countWithFreeSlot() {
        return countWithFreeSlot;
    }

    /** The lowest executor with a free slot that is {@code from} or higher, or -1. */
    int nextWithFreeSlot(int from) {
        long mask = -1L << from;
        for (int word = from / Long.SIZE; word < withFreeSlot.length; word++, mask = -1L) {
            long bits = withFreeSlot[word] & mask;
            if (bits != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return -1;
    }

    @Override
    public Machines machines() {
        return machines;
    }

    @Override
    public int executorCount() {
        return count;
    }

    @Override
    public int hostOf(int executor) {
        return all[executor].host;
    }

    @Override
    public int slots(int executor) {
        return all[executor].isAlive ? all[executor].slots : 0;
    }

    @Override
    public int slotsOnHost(int host) {
        return host >= 0 && host < slotsByHost.length ? slotsByHost[host] : 0;
    }

    @Override
    public int totalSlots() {
        return totalSlots;
    }

    @Override
    public int freeSlots() {
        return freeSlots;
    }
}
