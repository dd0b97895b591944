package loiter.scheduler.task;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A set's pending lists of one kind: by executor, by host or by rack. A list is listed from its first entry until the
 * search for work finds it empty. Which lists are listed decides which levels the set can use.
 */
final class PlaceStacks {
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    /** No lists. It must not be pushed on, so all sets can share it. */
    static final PlaceStacks NONE = new PlaceStacks(new TaskStack[0]);

    private TaskStack[] inSearchOrder;
    private int count;
    private final BitSet listed = new BitSet();
    private int firstListed;

    /** The pending task that the last search found. Until it is launched, another search would find it again. */
    private int lastFound = TaskStack.NO_TASK;

    // The lists by key, in an open hash table. Where keys are dense, each has the slot of its own number.
    private @Nullable TaskStack[] table = new TaskStack[0];
    private int highestKey = -1;
    private int multiplier;
    private int shift;

    PlaceStacks(TaskStack[] inSearchOrder) {
        this.inSearchOrder = inSearchOrder;
        count = inSearchOrder.length;
        listed.set(0, count);
        for (int position = 0; position < count; position++) {
            inSearchOrder[position].position = position;
            highestKey = Math.max(highestKey, inSearchOrder[position].key);
        }
        rehash();
    }

    static PlaceStacks of(TaskStack[] inSearchOrder) {
        return inSearchOrder.length == 0 ? NONE : new PlaceStacks(inSearchOrder);
    }

    private void rehash() {
        boolean isDense = highestKey < 4L * count;
        int size = HashCommon.nextPowerOfTwo(Math.max(2, isDense ? highestKey + 2 : 2 * count + 1));
        shift = Integer.numberOfLeadingZeros(size) + 1;
        multiplier = isDense ? 1 << shift : GOLDEN_RATIO;
        table = new TaskStack[size];
        for (int position = 0; position < count; position++) {
            table[slotOf(inSearchOrder[position].key)] = inSearchOrder[position];
        }
    }

    private int slotOf(int key) {
        int slot = (key * multiplier) >>> shift;
        for (TaskStack there = table[slot]; there != null && there.key != key; there = table[slot]) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    @Nullable
    TaskStack get(int key) {
        return key > highestKey || key < 0 ? null : table[slotOf(key)];
    }

    void push(int key, int task) {
        TaskStack stack = get(key);
        if (stack == null) {
            stack = TaskStack.empty(key);
            append(stack);
        }
        stack.push(task);
        listed.set(stack.position);
        firstListed = Math.min(firstListed, stack.position);
        lastFound = TaskStack.NO_TASK;
    }

    private void append(TaskStack stack) {
        if (count == inSearchOrder.length) {
            inSearchOrder = Arrays.copyOf(inSearchOrder, 2 * count + 1);
        }
        stack.position = count;
        inSearchOrder[count++] = stack;
        highestKey = Math.max(highestKey, stack.key);
        if (multiplier == GOLDEN_RATIO ? 2 * count >= table.length : highestKey + 1 >= table.length) {
            rehash();
        } else {
            table[slotOf(stack.key)] = stack;
        }
    }

    /** Whether any list holds a pending task. Unlists the empty ones that it passes on the way. */
    boolean hasWork(TaskStates states) {
        return (lastFound != TaskStack.NO_TASK && states.isPending(lastFound)) || search(states);
    }

    private boolean search(TaskStates states) {
        while (firstListed < count) {
            lastFound = inSearchOrder[firstListed].peekPending(states);
            if (lastFound != TaskStack.NO_TASK) {
                return true;
            }
            listed.clear(firstListed);
            int next = listed.nextSetBit(firstListed);
            firstListed = next < 0 ? count : next;
        }
        return false;
    }

    boolean anyListed(IntPredicate test) {
        for (int position = listed.nextSetBit(0); position >= 0; position = listed.nextSetBit(position + 1)) {
            if (test.test(inSearchOrder[position].key)) {
                return true;
            }
        }
        return false;
    }

    int count() {
        return count;
    }

    TaskStack at(int position) {
        return inSearchOrder[position];
    }
}
