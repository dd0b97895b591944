package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A set's pending lists of one kind: by executor, by host or by rack. A list is listed from its first entry until the
 * search for work finds it empty. Which lists are listed decides which levels the set can use.
 */
final class PlaceStacks {
    private final List<TaskStack> inSearchOrder;
    private final Int2IntOpenHashMap positions;
    private final BitSet listed = new BitSet();
    private int firstListed;

    PlaceStacks(int expected) {
        inSearchOrder = new ArrayList<>(expected);
        positions = new Int2IntOpenHashMap(expected, 0.5f);
        positions.defaultReturnValue(-1);
    }

    /** Lists must be added in the order in which they are to be searched. */
    void add(TaskStack stack) {
        positions.put(stack.key, inSearchOrder.size());
        listed.set(inSearchOrder.size());
        inSearchOrder.add(stack);
    }

    @Nullable
    TaskStack of(int key) {
        int position = inSearchOrder.isEmpty() ? -1 : positions.get(key);
        return position < 0 ? null : inSearchOrder.get(position);
    }

    void push(int key, int task) {
        if (!positions.containsKey(key)) {
            add(TaskStack.empty(key));
        }
        int position = positions.get(key);
        inSearchOrder.get(position).push(task);
        listed.set(position);
        firstListed = Math.min(firstListed, position);
    }

    /** Whether any list holds a pending task. Unlists the empty ones that it passes on the way. */
    boolean hasWork(TaskStates states) {
        while (firstListed < inSearchOrder.size()) {
            if (inSearchOrder.get(firstListed).peekPending(states) != TaskStack.NO_TASK) {
                return true;
            }
            listed.clear(firstListed);
            int next = listed.nextSetBit(firstListed);
            firstListed = next < 0 ? inSearchOrder.size() : next;
        }
        return false;
    }

    boolean anyListed(IntPredicate test) {
        for (int position = listed.nextSetBit(0); position >= 0; position = listed.nextSetBit(position + 1)) {
            if (test.test(inSearchOrder.get(position).key)) {
                return true;
            }
        }
        return false;
    }

    List<TaskStack> all() {
        return inSearchOrder;
    }
}
