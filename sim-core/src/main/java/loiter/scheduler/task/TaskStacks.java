package loiter.scheduler.task;

import static loiter.policy.TaskSet.NO_TASK;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import loiter.event.Footprint;
import org.jspecify.annotations.Nullable;

/**
 * Numbered pending lists. The first entries of each are a chain of stretches in an array that many lists share and none
 * changes, so a new set costs one int for each preferred place. Entries that are added later lie on top. An entry stays
 * until somebody meets it, even if its task has been launched through another list.
 */
class TaskStacks {
    private static final int LOOK_AHEAD = 4;

    /** Null stands for the array 0, 1, 2 and so on. */
    private final int @Nullable [] shared;

    /** Two cells for each list: where its top entry is in the shared array, and the cell after its last. */
    private int[] bounds;

    private @Nullable IntArrayList @Nullable [] added;

    TaskStacks(int @Nullable [] shared, int[] bounds) {
        this.shared = shared;
        this.bounds = bounds;
    }

    /** What a shared cell holds in place of an entry where the list goes on elsewhere. */
    static int linkTo(int index) {
        return ~index;
    }

    final void addTo(Footprint footprint) {
        footprint.add(this, bounds);
    }

    final boolean isEmpty(int list) {
        return bounds[2 * list] == bounds[2 * list + 1] && addedTo(list) == null;
    }

    /** The top entry, or {@code NO_TASK}. */
    final int peek(int list) {
        IntArrayList onTop = addedTo(list);
        if (onTop != null) {
            return onTop.topInt();
        }
        return isEmpty(list) ? NO_TASK : entry(bounds[2 * list]);
    }

    final void pop(int list) {
        IntArrayList onTop = addedTo(list);
        if (onTop != null) {
            onTop.popInt();
        } else {
            bounds[2 * list] = after(bounds[2 * list], bounds[2 * list + 1]);
        }
    }

    /** The list may be a new one. */
    final void push(int list, int task) {
        bounds = IntArrays.grow(bounds, 2 * list + 2);
        if (added == null || list >= added.length) {
            added = Arrays.copyOf(added == null ? new IntArrayList[0] : added, bounds.length / 2);
        }
        IntArrayList onTop = added[list] == null ? new IntArrayList() : added[list];
        onTop.push(task);
        added[list] = onTop;
    }

    /** Removes the entries above the first pending task and returns that, or {@code NO_TASK}. */
    final int peekPending(int list, TaskStates states) {
        for (IntArrayList onTop = addedTo(list); onTop != null && !onTop.isEmpty(); onTop.popInt()) {
            if (states.isPending(onTop.topInt())) {
                return onTop.topInt();
            }
        }
        int index = firstSharedPending(list, states);
        bounds[2 * list] = index;
        return index != bounds[2 * list + 1] ? entry(index) : NO_TASK;
    }

    /** The topmost pending task, or {@code NO_TASK}, found without removing anything. */
    final int findPending(int list, TaskStates states) {
        IntArrayList onTop = addedTo(list);
        for (int i = onTop == null ? -1 : onTop.size() - 1; onTop != null && i >= 0; i--) {
            if (states.isPending(onTop.getInt(i))) {
                return onTop.getInt(i);
            }
        }
        int index = firstSharedPending(list, states);
        return index != bounds[2 * list + 1] ? entry(index) : NO_TASK;
    }

    private int firstSharedPending(int list, TaskStates states) {
        int end = bounds[2 * list + 1];
        int index = states.pendingCount() == 0 ? end : bounds[2 * list];
        while (index != end && !states.isPending(entry(index))) {
            index = after(index, end);
        }
        return index;
    }

    /** Where to start {@link #touchCells} and {@link #touchTasks} for the list. Negative if there is nothing to read. */
    final int topCell(int list) {
        return list < 0 || shared == null ? -1 : Math.min(bounds[2 * list], shared.length - LOOK_AHEAD);
    }

    /** Reads the cells that the next launch will probably meet. */
    final int touchCells(int top) {
        return top < 0 || shared == null ? 0 : shared[top] + shared[top + LOOK_AHEAD - 1];
    }

    /** Reads what those cells lead to. */
    final int touchTasks(int top, TaskStates states) {
        int sum = 0;
        for (int i = 0; i < LOOK_AHEAD && top >= 0 && shared != null; i++) {
            int cell = shared[top + i];
            sum += cell < 0 ? shared[~cell] : states.copies(cell);
        }
        return sum;
    }

    /** Null if there are none. */
    private @Nullable IntArrayList addedTo(int list) {
        IntArrayList onTop = added == null || list >= added.length ? null : added[list];
        return onTop == null || onTop.isEmpty() ? null : onTop;
    }

    private int after(int index, int end) {
        int next = index + 1;
        return next != end && entry(next) < 0 ? ~entry(next) : next;
    }

    private int entry(int index) {
        return shared == null ? index : shared[index];
    }
}
