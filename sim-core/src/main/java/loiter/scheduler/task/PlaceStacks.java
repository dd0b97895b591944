package loiter.scheduler.task;

import static java.util.Objects.requireNonNull;
import static loiter.policy.TaskSet.NO_TASK;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A set's pending lists of one level, each with a key: an executor, a host, a rack, or {@link #ANYWHERE}. A list is
 * listed from its first entry until the search for work finds it empty. Which lists are listed decides which levels the
 * set can use.
 */
final class PlaceStacks extends TaskStacks {
    /** The key of the one list of a level that is the same for all executors. It is also that list's number. */
    static final int ANYWHERE = 0;

    static final int NO_LIST = -1;

    /** No lists. It must not be pushed on, so all sets can share it. */
    static final PlaceStacks NONE = new PlaceStacks(null, new int[0], null);

    /** Null if each list's number is its key. */
    private final @Nullable Keys keys;

    private int count;

    private final BitSet listed;

    private int firstListed;

    /** The pending task that the last search found. Until it is launched, another search would find it again. */
    private int lastFound = NO_TASK;

    private record Keys(IntArrayList ofList, Int2IntOpenHashMap listOf) {
        int add(int key) {
            listOf.put(key, ofList.size());
            ofList.add(key);
            return ofList.size() - 1;
        }
    }

    /** The lists are searched in order of number. Without keys, each list's key is its number. */
    PlaceStacks(int @Nullable [] shared, int[] bounds, @Nullable IntArrayList keysOfLists) {
        super(shared, bounds);
        count = bounds.length / 2;
        keys = keysOfLists == null ? null : new Keys(new IntArrayList(count), new Int2IntOpenHashMap(count));
        listed = new BitSet(count);
        listed.set(0, count);
        for (int list = 0; list < count; list++) {
            if (isEmpty(list)) {
                listed.clear(list);
            }
            if (keys != null && keysOfLists != null) {
                keys.add(keysOfLists.getInt(list));
            }
        }
    }

    /** No lists yet, but any may be pushed on. */
    static PlaceStacks growing() {
        return new PlaceStacks(null, new int[0], new IntArrayList());
    }

    /** One list, of the tasks from 0 on. */
    static PlaceStacks ofAll(int tasks) {
        return new PlaceStacks(null, new int[] {0, tasks}, null);
    }

    /** The list's number, or {@link #NO_LIST}. */
    int listOf(int key) {
        if (keys != null) {
            return keys.listOf.getOrDefault(key, NO_LIST);
        }
        return key >= 0 && key < count ? key : NO_LIST;
    }

    int keyOf(int list) {
        return keys == null ? list : keys.ofList.getInt(list);
    }

    int count() {
        return count;
    }

    boolean hasEntriesAt(int key) {
        int list = listOf(key);
        return list != NO_LIST && !isEmpty(list);
    }

    /** Without keys of their own, the lists must include this one. They do, since a task keeps its preferences. */
    void pushAt(int key, int task) {
        int list = listOf(key);
        if (list == NO_LIST) {
            list = requireNonNull(keys).add(key);
            count++;
        }
        push(list, task);
        listed.set(list);
        firstListed = Math.min(firstListed, list);
        lastFound = NO_TASK;
    }

    /** Whether any list holds a pending task. Unlists the empty ones that it passes on the way. */
    boolean hasWork(TaskStates states) {
        return (lastFound != NO_TASK && states.isPending(lastFound)) || search(states);
    }

    private boolean search(TaskStates states) {
        while (firstListed < count) {
            lastFound = peekPending(firstListed, states);
            if (lastFound != NO_TASK) {
                return true;
            }
            listed.clear(firstListed);
            int next = listed.nextSetBit(firstListed);
            firstListed = next < 0 ? count : next;
        }
        return false;
    }

    boolean anyListed(IntPredicate test) {
        for (int list = listed.nextSetBit(0); list >= 0; list = listed.nextSetBit(list + 1)) {
            if (test.test(keyOf(list))) {
                return true;
            }
        }
        return false;
    }
}
