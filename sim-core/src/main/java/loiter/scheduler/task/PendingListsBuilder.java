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

    PendingListsBuilder(Executors executors) {
        this.executors = executors;
    }

    PendingLists build(TaskBatch batch) {
        int tasks = batch.info().tasks();
        if (batch.preferred() == Locations.NONE) {
            return PendingLists.unplaced(tasks, TaskStack.ofAll(tasks));
        }
        int unplaced = count(batch);
        int[] entries = new int[Math.addExact(Math.addExact(unplaced, byExecutor.total), byHost.total)];
        int hostsStart = unplaced + byExecutor.total;
        byExecutor.keys.unstableSort((a, b) -> Integer.compare(executors.get(a).declared, executors.get(b).declared));
        PlaceStacks executorLists = byExecutor.layOut(entries, unplaced);
        PlaceStacks rackLists = layOutRacks(entries, hostsStart);
        PlaceStacks hostLists = layOutHosts(entries, hostsStart + byRack.total);
        fill(batch, entries);
        byExecutor.clear();
        byHost.clear();
        byRack.clear();
        return new PendingLists(
                executorLists, hostLists, new TaskStack(0, entries, 0, unplaced), rackLists, TaskStack.ofAll(tasks));
    }

    /** Returns how many tasks have no preference. */
    private int count(TaskBatch batch) {
        int unplaced = 0;
        for (int task = 0, tasks = batch.info().tasks(); task < tasks; task++) {
            places.clear();
            batch.preferred().addTo(batch.partitionOf(task), places);
            unplaced += places.isEmpty() ? 1 : 0;
            for (int i = 0; i < places.size(); i++) {
                int place = places.getInt(i);
                if (Locations.isExecutor(place)) {
                    byExecutor.add(Locations.executorAt(place), 1);
                }
                byHost.add(executors.hostOfPlace(place), 1);
            }
        }
        return unplaced;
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
        PlaceStacks lists = new PlaceStacks(stacks.length);
        for (TaskStack stack : stacks) {
            lists.add(stack);
        }
        return lists;
    }

    private void fill(TaskBatch batch, int[] entries) {
        int unplaced = 0;
        for (int task = 0, tasks = batch.info().tasks(); task < tasks; task++) {
            places.clear();
            batch.preferred().addTo(batch.partitionOf(task), places);
            if (places.isEmpty()) {
                entries[unplaced++] = task;
            }
            for (int i = 0; i < places.size(); i++) {
                int place = places.getInt(i);
                if (Locations.isExecutor(place)) {
                    entries[byExecutor.cells[Locations.executorAt(place)]++] = task;
                }
                entries[byHost.cells[executors.hostOfPlace(place)]++] = task;
            }
        }
    }

    /** A cell for each key, which first counts its entries and then, once they are laid out, says where the next goes. */
    private static final class Tally {
        final IntArrayList keys = new IntArrayList();
        int[] cells = new int[0];
        int total;

        void add(int key, int count) {
            if (key >= cells.length) {
                cells = IntArrays.grow(cells, key + 1);
            }
            if (cells[key] == 0) {
                keys.add(key);
            }
            cells[key] += count;
            total = Math.addExact(total, count);
        }

        PlaceStacks layOut(int[] entries, int from) {
            PlaceStacks lists = new PlaceStacks(keys.size());
            int start = from;
            for (int i = 0; i < keys.size(); i++) {
                int key = keys.getInt(i);
                int end = start + cells[key];
                lists.add(new TaskStack(key, entries, start, end));
                cells[key] = start;
                start = end;
            }
            return lists;
        }

        void clear() {
            for (int i = 0; i < keys.size(); i++) {
                cells[keys.getInt(i)] = 0;
            }
            keys.clear();
            total = 0;
        }
    }
}
