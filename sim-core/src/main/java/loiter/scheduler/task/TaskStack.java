package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One pending list. Its first entries are a chain of chunks in an array that many lists share and none changes, so a new set costs
 * one int for each preferred place. Entries that are added later lie on top. An entry stays until somebody meets it,
 * even if its task has been launched through another list.
 */
final class TaskStack {
    static final int NO_TASK = -1;
    private static final int LOOK_AHEAD = 4;

    /** The executor, host or rack whose list this is. */
    final int key;

    /** Its place among the lists of its kind. */
    int position;

    /** Null stands for the array 0, 1, 2 and so on. */
    private final int @Nullable [] shared;

    private final int end;
    private int top;
    private @Nullable IntArrayList added;

    TaskStack(int key, int @Nullable [] shared, int from, int to) {
        this.key = key;
        this.shared = shared;
        this.top = from;
        this.end = to;
    }

    /** What a cell holds in place of an entry where the list goes on elsewhere. */
    static int linkTo(int index) {
        return ~index;
    }

    static TaskStack empty(int key) {
        return new TaskStack(key, null, 0, 0);
    }

    static TaskStack ofAll(int tasks) {
        return new TaskStack(0, null, 0, tasks);
    }

    boolean isEmpty() {
        return top == end && (added == null || added.isEmpty());
    }

    /** The top entry, or {@link #NO_TASK}. */
    int peek() {
        if (added != null && !added.isEmpty()) {
            return added.topInt();
        }
        return top == end ? NO_TASK : entry(top);
    }

    void pop() {
        if (added != null && !added.isEmpty()) {
            added.popInt();
        } else {
            top = after(top);
        }
    }

    void clear() {
        top = end;
        added = null;
    }

    void push(int task) {
        if (added == null) {
            added = new IntArrayList();
        }
        added.push(task);
    }

    /** Removes the entries above the first pending task and returns that, or {@link #NO_TASK}. */
    int peekPending(TaskStates states) {
        if (states.pendingCount() == 0) {
            clear();
        }
        for (; added != null && !added.isEmpty(); added.popInt()) {
            if (states.isPending(added.topInt())) {
                return added.topInt();
            }
        }
        int index = top;
        while (index != end && !states.isPending(entry(index))) {
            index = after(index);
        }
        top = index;
        return index != end ? entry(index) : NO_TASK;
    }

    /** The topmost pending task, or {@link #NO_TASK}, found without removing anything. */
    int findPending(TaskStates states) {
        if (added != null) {
            for (int i = added.size() - 1; i >= 0; i--) {
                if (states.isPending(added.getInt(i))) {
                    return added.getInt(i);
                }
            }
        }
        for (int i = top; i != end; i = after(i)) {
            if (states.isPending(entry(i))) {
                return entry(i);
            }
        }
        return NO_TASK;
    }

    /** Reads the states of the entries that the next launch will probably meet. */
    int touch(TaskStates states) {
        int sum = 0;
        for (int i = 0, index = top; i < LOOK_AHEAD && index != end; i++, index = after(index)) {
            sum += states.copies(entry(index));
        }
        return sum;
    }

    private int after(int index) {
        int next = index + 1;
        return next != end && entry(next) < 0 ? ~entry(next) : next;
    }

    private int entry(int index) {
        return shared == null ? index : shared[index];
    }
}
