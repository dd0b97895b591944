package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import loiter.policy.Machines;
import loiter.scheduler.Locations;

/**
 * Makes a new set's pending lists in one pass over its tasks, each with its lowest task on top. The lists grow in small
 * chunks of one array, so the entries that are needed at about the same time lie close together, however many hosts
 * there are. A rack's list is its hosts' lists, the last declared host first, and shares their entries.
 */
final class PendingListsBuilder {
    private static final int MIN_CHUNK = 4;
    private static final int MAX_CHUNK = 32;

    /** A list should have about this many chunks before they get bigger, or the last one wastes too much. */
    private static final int CHUNKS_PER_LIST = 8;

    private final Executors executors;
    private final IntArrayList places = new IntArrayList();
    private final Growing byExecutor = new Growing();
    private final Growing byHost = new Growing();
    private final Growing byRack = new Growing();
    private final Growing unplaced = new Growing();

    private int[] entries = IntArrays.EMPTY_ARRAY;
    private int used;
    private int chunk;

    PendingListsBuilder(Executors executors) {
        this.executors = executors;
    }

    PendingLists build(TaskBatch batch) {
        int tasks = batch.info().tasks();
        if (batch.preferred() == Locations.NONE) {
            return PendingLists.unplaced(tasks);
        }
        makeRoom(batch, tasks);
        for (int task = 0; task < tasks; task++) {
            add(task, placesOf(batch, task));
        }
        byExecutor.keys.unstableSort((a, b) -> Integer.compare(executors.get(a).declared, executors.get(b).declared));
        Arrays.sort(byHost.keys.elements(), 0, byHost.keys.size());
        PlaceStacks racks = joinIntoRacks();
        TaskStack[] noPreference = unplaced.finish();
        PendingLists lists = new PendingLists(
                PlaceStacks.of(byExecutor.finish()),
                PlaceStacks.of(byHost.finish()),
                noPreference.length == 0 ? TaskStack.empty(0) : noPreference[0],
                racks,
                TaskStack.ofAll(tasks));
        entries = IntArrays.EMPTY_ARRAY;
        return lists;
    }

    /** Guesses that all tasks have as many places as the first. */
    private void makeRoom(TaskBatch batch, int tasks) {
        IntArrayList first = placesOf(batch, 0);
        boolean namesExecutors = !first.isEmpty() && Locations.isExecutor(first.getInt(0));
        long expected = (long) tasks * Math.max(1, first.size()) * (namesExecutors ? 2 : 1);
        long lists =
                Math.min(expected, executors.machines().hostCount() + (namesExecutors ? executors.executorCount() : 1));
        chunk = (int) Math.max(MIN_CHUNK, Math.min(MAX_CHUNK, Long.highestOneBit(expected / lists / CHUNKS_PER_LIST)));
        entries = new int[(int) Math.min(Integer.MAX_VALUE / 2, (expected / (chunk - 1) + lists + 1) * chunk)];
        used = 0;
    }

    private IntArrayList placesOf(TaskBatch batch, int task) {
        places.clear();
        batch.preferred().addTo(batch.partitionOf(task), places);
        return places;
    }

    private void add(int task, IntArrayList preferred) {
        int[] each = preferred.elements();
        int size = preferred.size();
        if (size == 0) {
            unplaced.append(0, task);
        }
        for (int i = 0; i < size; i++) {
            if (Locations.isExecutor(each[i])) {
                byExecutor.append(Locations.executorAt(each[i]), task);
            }
            byHost.append(executors.hostOfPlace(each[i]), task);
        }
    }

    private int newChunk() {
        int start = used;
        used = Math.addExact(used, chunk);
        entries = IntArrays.grow(entries, used);
        return start;
    }

    private PlaceStacks joinIntoRacks() {
        for (int i = 0; i < byHost.keys.size(); i++) {
            int host = byHost.keys.getInt(i);
            int rack = executors.machines().rackOf(host);
            if (rack != Machines.NO_RACK) {
                byRack.prepend(rack, byHost.starts[host], byHost.ends[host]);
            }
        }
        Arrays.sort(byRack.keys.elements(), 0, byRack.keys.size());
        return PlaceStacks.of(byRack.finish());
    }

    /** The lists of one kind while they are made. The last cell of a chunk is kept for a link. */
    private final class Growing {
        final IntArrayList keys = new IntArrayList();
        int[] starts = IntArrays.EMPTY_ARRAY;

        /** The cell after each list's last entry, or 0 if it has none. */
        int[] ends = IntArrays.EMPTY_ARRAY;

        void append(int key, int task) {
            int end = key < ends.length ? ends[key] : 0;
            if (end == 0 || ((end + 1) & (chunk - 1)) == 0) {
                end = extend(key, end);
            }
            entries[end] = task;
            ends[key] = end + 1;
        }

        private int extend(int key, int end) {
            int start = newChunk();
            if (end == 0) {
                open(key, start);
            } else {
                entries[end] = TaskStack.linkTo(start);
            }
            return start;
        }

        /** Puts another, finished list on top of the key's. */
        void prepend(int key, int start, int end) {
            if (key >= ends.length || ends[key] == 0) {
                open(key, start);
                ends[key] = end;
            } else {
                entries[end] = TaskStack.linkTo(starts[key]);
                starts[key] = start;
            }
        }

        private void open(int key, int start) {
            starts = IntArrays.grow(starts, key + 1);
            ends = IntArrays.grow(ends, key + 1);
            starts[key] = start;
            keys.add(key);
        }

        /** The lists in the order of the keys. */
        TaskStack[] finish() {
            TaskStack[] stacks = new TaskStack[keys.size()];
            for (int i = 0; i < stacks.length; i++) {
                int key = keys.getInt(i);
                stacks[i] = new TaskStack(key, entries, starts[key], ends[key]);
                ends[key] = 0;
            }
            keys.clear();
            return stacks;
        }
    }
}
