package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import loiter.policy.Machines;
import loiter.scheduler.Locations;

/**
 * Makes a new set's pending lists by a counting sort of its tasks' places. Each list has its lowest task on top. A rack's
 * list is its hosts' lists, the last declared host first, and shares their entries.
 */
final class PendingListsBuilder {
    private final Executors executors;
    private final IntArrayList places = new IntArrayList();
    private final Tally byExecutor = new Tally();
    private final Tally byHost = new Tally();
    private final Tally byRack = new Tally();

    /** The tasks so far that have no preference. */
    private int unplaced;

    PendingListsBuilder(Executors executors) {
        this.executors = executors;
    }

    PendingLists build(TaskBatch batch) {
        int tasks = batch.info().tasks();
        if (batch.preferred() == Locations.NONE) {
            return PendingLists.unplaced(tasks);
        }
        unplaced = 0;
        for (int task = 0; task < tasks; task++) {
            count(placesOf(batch, task));
        }
        int hostsStart = Math.addExact(unplaced, byExecutor.total());
        int[] entries = new int[Math.addExact(hostsStart, byHost.total())];
        byExecutor.keys.unstableSort((a, b) -> Integer.compare(executors.get(a).declared, executors.get(b).declared));
        PlaceStacks executorLists = byExecutor.layOut(entries, unplaced);
        PlaceStacks rackLists = layOutRacks(entries, hostsStart);
        PlaceStacks hostLists = layOutHosts(entries, hostsStart + byRack.laidOut);
        unplaced = 0;
        for (int task = 0; task < tasks; task++) {
            fill(task, placesOf(batch, task), entries);
        }
        byExecutor.clear();
        byHost.clear();
        byRack.clear();
        return new PendingLists(
                executorLists, hostLists, new TaskStack(0, entries, 0, unplaced), rackLists, TaskStack.ofAll(tasks));
    }

    private IntArrayList placesOf(TaskBatch batch, int task) {
        places.clear();
        batch.preferred().addTo(batch.partitionOf(task), places);
        return places;
    }

    private void count(IntArrayList preferred) {
        int[] each = preferred.elements();
        int size = preferred.size();
        unplaced += size == 0 ? 1 : 0;
        for (int i = 0; i < size; i++) {
            if (Locations.isExecutor(each[i])) {
                byExecutor.add(Locations.executorAt(each[i]), 1);
            }
            byHost.add(executors.hostOfPlace(each[i]), 1);
        }
    }

    private PlaceStacks layOutRacks(int[] entries, int start) {
        Arrays.sort(byHost.keys.elements(), 0, byHost.keys.size());
        for (int i = 0; i < byHost.keys.size(); i++) {
            int host = byHost.keys.getInt(i);
            int rack = executors.machines().rackOf(host);
            if (rack != Machines.NO_RACK) {
                byRack.add(rack, byHost.cells[host]);
            }
        }
        Arrays.sort(byRack.keys.elements(), 0, byRack.keys.size());
        return byRack.layOut(entries, start);
    }

    /** Gives each host its part of its rack's range. Hosts with no rack get ranges from {@code racklessStart} on. */
    private PlaceStacks layOutHosts(int[] entries, int racklessStart) {
        TaskStack[] stacks = new TaskStack[byHost.keys.size()];
        int rackless = racklessStart;
        for (int i = stacks.length - 1; i >= 0; i--) {
            int host = byHost.keys.getInt(i);
            int rack = executors.machines().rackOf(host);
            int size = byHost.cells[host];
            int start = rack == Machines.NO_RACK ? rackless : byRack.cells[rack];
            if (rack == Machines.NO_RACK) {
                rackless += size;
            } else {
                byRack.cells[rack] += size;
            }
            byHost.cells[host] = start;
            stacks[i] = new TaskStack(host, entries, start, start + size);
        }
        return PlaceStacks.of(stacks);
    }

    private void fill(int task, IntArrayList preferred, int[] entries) {
        int[] each = preferred.elements();
        int size = preferred.size();
        if (size == 0) {
            entries[unplaced++] = task;
        }
        for (int i = 0; i < size; i++) {
            if (Locations.isExecutor(each[i])) {
                entries[byExecutor.cells[Locations.executorAt(each[i])]++] = task;
            }
            entries[byHost.cells[executors.hostOfPlace(each[i])]++] = task;
        }
    }

    /** A cell for each key, which first counts its entries and then, once they are laid out, says where the next goes. */
    private static final class Tally {
        final IntArrayList keys = new IntArrayList();
        int[] cells = new int[0];
        int laidOut;

        void add(int key, int count) {
            if (key >= cells.length || cells[key] == 0) {
                cells = IntArrays.grow(cells, key + 1);
                keys.add(key);
            }
            cells[key] += count;
        }

        int total() {
            int total = 0;
            for (int i = 0; i < keys.size(); i++) {
                total = Math.addExact(total, cells[keys.getInt(i)]);
            }
            return total;
        }

        PlaceStacks layOut(int[] entries, int from) {
            TaskStack[] stacks = new TaskStack[keys.size()];
            laidOut = 0;
            for (int i = 0; i < stacks.length; i++) {
                int key = keys.getInt(i);
                int start = from + laidOut;
                laidOut += cells[key];
                stacks[i] = new TaskStack(key, entries, start, from + laidOut);
                cells[key] = start;
            }
            return PlaceStacks.of(stacks);
        }

        void clear() {
            for (int i = 0; i < keys.size(); i++) {
                cells[keys.getInt(i)] = 0;
            }
            keys.clear();
        }
    }
}
