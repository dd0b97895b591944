package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import loiter.policy.Machines;
import loiter.scheduler.Locations;

/**
 * Makes a new set's pending lists, each with its lowest task on top. The tasks are sorted into the lists a portion at a
 * time, so the entries that are needed at about the same time lie close together, however many hosts there are. What
 * one portion adds to one list is a stretch of cells, of which the last is kept for a link to the next. A rack's
 * list is its hosts' lists, the last declared host first, and shares their entries.
 */
final class PendingListsBuilder {
    private static final int SMALLEST_PORTION = 32_768;
    private static final int PORTION_PER_HOST = 8;

    /** Lists are numbered by their keys if that leaves no more than this many numbers for each. */
    private static final int DENSE = 4;

    private final Executors executors;

    // While the lists are made, those of all kinds have one numbering: hosts, racks, no preference, executors.
    private int firstRack;
    private int unplaced;
    private int firstExecutor;

    private final BitSet inSet = new BitSet();
    private final BitSet inPortion = new BitSet();
    private int[] counts = IntArrays.EMPTY_ARRAY;
    private int[] starts = IntArrays.EMPTY_ARRAY;

    /** The cell after each list's last entry, which is kept for a link. */
    private int[] ends = IntArrays.EMPTY_ARRAY;

    // The places of the portion's tasks, one task after another, and the index after each task's last.
    private final IntArrayList places = new IntArrayList();
    private int[] taskEnds = IntArrays.EMPTY_ARRAY;

    private final IntArrayList keys = new IntArrayList();
    private int[] entries = IntArrays.EMPTY_ARRAY;
    private int used;

    PendingListsBuilder(Executors executors) {
        this.executors = executors;
    }

    PendingLists build(TaskBatch batch) {
        int size = batch.info().tasks();
        if (batch.preferred() == Locations.NONE) {
            return PendingLists.unplaced(size);
        }
        firstRack = executors.machines().hostCount(); // it grows when a host is replaced
        unplaced = 2 * firstRack; // there are no more racks than hosts
        firstExecutor = unplaced + 1;
        int numbers = firstExecutor + executors.executorCount();
        counts = IntArrays.grow(counts, numbers);
        starts = IntArrays.grow(starts, numbers);
        ends = IntArrays.grow(ends, numbers);
        int portion = Math.max(SMALLEST_PORTION, PORTION_PER_HOST * firstRack);
        for (int from = 0, to; from < size; from = to) {
            to = from + Math.min(portion, size - from);
            collect(batch, from, to);
            makeRoom(countCells(), (double) size / to);
            openStretches();
            fillStretches(from, to);
        }
        joinIntoRacks();
        PendingLists made = new PendingLists(
                finish(firstExecutor, numbers),
                finish(0, firstRack),
                finish(unplaced, firstExecutor),
                finish(firstRack, unplaced),
                PlaceStacks.ofAll(size));
        inSet.clear();
        entries = IntArrays.EMPTY_ARRAY;
        used = 0;
        return made;
    }

    private void collect(TaskBatch batch, int from, int to) {
        places.clear();
        taskEnds = IntArrays.grow(taskEnds, to - from);
        for (int task = from, end = 0; task < to; task++) {
            batch.preferred().addTo(batch.partitionOf(task), places);
            if (places.size() == end) {
                places.add(unplaced); // like a host, it is the number of its list
            }
            end = places.size();
            taskEnds[task - from] = end;
        }
    }

    /** Returns how many cells the portion needs. */
    private int countCells() {
        int[] each = places.elements();
        int cells = places.size();
        for (int i = 0, size = places.size(); i < size; i++) {
            if (Locations.isExecutor(each[i])) {
                count(firstExecutor + Locations.executorAt(each[i]));
                cells++;
            }
            count(executors.hostOfPlace(each[i]));
        }
        return cells + inPortion.cardinality();
    }

    private void count(int list) {
        if (counts[list]++ == 0) {
            inPortion.set(list);
        }
    }

    /** Guesses that the tasks still to come need as much as those so far, and a little more. */
    private void makeRoom(int cells, double wholeOverSoFar) {
        int needed = Math.addExact(used, cells);
        if (needed > entries.length) {
            double guess = needed * (1 + 1.05 * (wholeOverSoFar - 1));
            entries = IntArrays.forceCapacity(entries, (int) Math.max(needed, Math.min(guess, 1 << 30)), used);
        }
    }

    private void openStretches() {
        for (int list = inPortion.nextSetBit(0); list >= 0; list = inPortion.nextSetBit(list + 1)) {
            if (inSet.get(list)) {
                entries[ends[list]] = TaskStacks.linkTo(used);
            } else {
                starts[list] = used;
            }
            ends[list] = used;
            used += counts[list] + 1;
            counts[list] = 0;
        }
        inSet.or(inPortion);
        inPortion.clear();
    }

    private void fillStretches(int from, int to) {
        int[] each = places.elements();
        for (int task = from, i = 0; task < to; task++) {
            int end = taskEnds[task - from];
            do {
                int place = each[i];
                if (Locations.isExecutor(place)) {
                    entries[ends[firstExecutor + Locations.executorAt(place)]++] = task;
                }
                entries[ends[executors.hostOfPlace(place)]++] = task;
            } while (++i != end);
        }
    }

    private void joinIntoRacks() {
        Machines machines = executors.machines();
        for (int host = inSet.nextSetBit(0); host >= 0 && host < firstRack; host = inSet.nextSetBit(host + 1)) {
            if (machines.rackOf(host) != Machines.NO_RACK) {
                int rack = firstRack + machines.rackOf(host);
                if (inSet.get(rack)) {
                    entries[ends[host]] = TaskStacks.linkTo(starts[rack]);
                } else {
                    inSet.set(rack);
                    ends[rack] = ends[host];
                }
                starts[rack] = starts[host];
            }
        }
    }

    /** The lists of one kind, in the order in which their places were declared. */
    private PlaceStacks finish(int first, int end) {
        keys.clear();
        for (int list = inSet.nextSetBit(first); list >= 0 && list < end; list = inSet.nextSetBit(list + 1)) {
            keys.add(list - first);
        }
        if (keys.isEmpty()) {
            return PlaceStacks.NONE;
        }

        if (first == firstExecutor) {
            keys.unstableSort((a, b) -> Integer.compare(executors.get(a).declared, executors.get(b).declared));
        }
        boolean isDense = keys.topInt() < DENSE * keys.size();
        for (int i = 1; i < keys.size(); i++) {
            isDense &= keys.getInt(i - 1) < keys.getInt(i);
        }
        int[] bounds = new int[2 * (isDense ? keys.topInt() + 1 : keys.size())];
        for (int i = 0; i < keys.size(); i++) {
            int key = keys.getInt(i);
            int list = isDense ? key : i;
            bounds[2 * list] = starts[first + key];
            bounds[2 * list + 1] = ends[first + key];
        }
        return new PlaceStacks(entries, bounds, isDense ? null : keys);
    }
}
