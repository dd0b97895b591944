package loiter.scheduler.task;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * Items in order of a key and then of a name. Each item brings its own entry, so moving one takes logarithmic time and
 * no allocation. It is a treap whose entries are also linked in order.
 *
 * <p>The item that was put last stays where it was in the tree, and is shown in its new place only while walking. In
 * fair sharing a set whose task ends usually gets the slot back, and then it has not moved at all.
 */
final class Ranking<T> {
    private @Nullable Entry<T> root;
    private @Nullable Entry<T> first;
    private @Nullable Entry<T> moved;
    private long movedKey;

    /** Where a walk goes on after the moved entry. */
    private @Nullable Entry<T> afterMoved;

    static final class Entry<T> {
        final T item;
        final String name;
        private final int priority;
        private long key;
        private boolean isRanked;
        private @Nullable Entry<T> left;
        private @Nullable Entry<T> right;
        private @Nullable Entry<T> previous;
        private @Nullable Entry<T> next;

        /** The serial number must differ from those of the other entries. It only shapes the tree. */
        Entry(T item, String name, int serial) {
            this.item = item;
            this.name = name;
            this.priority = HashCommon.murmurHash3(serial);
        }

        boolean isRanked() {
            return isRanked;
        }

        private boolean precedes(Entry<T> other) {
            return precedes(key, other);
        }

        private boolean precedes(long withKey, Entry<T> other) {
            return withKey != other.key ? withKey < other.key : name.compareTo(other.name) < 0;
        }
    }

    boolean isEmpty() {
        return first == null;
    }

    /** Starts a walk. There can be one at a time, and nothing may be put or removed during it. */
    @Nullable
    T first() {
        return next(null, first);
    }

    @Nullable
    T after(Entry<T> entry) {
        if (entry == moved) {
            return afterMoved == null ? null : afterMoved.item;
        }
        return next(entry, entry.next);
    }

    private @Nullable T next(@Nullable Entry<T> previous, @Nullable Entry<T> inTree) {
        Entry<T> next = inTree != null && inTree == moved ? inTree.next : inTree;
        if (moved != null
                && (next == null || moved.precedes(movedKey, next))
                && (previous == null || !moved.precedes(movedKey, previous))) {
            afterMoved = next;
            return moved.item;
        }
        return next == null ? null : next.item;
    }

    /** Adds the entry, or moves it. */
    void put(Entry<T> entry, long key) {
        if (!entry.isRanked) {
            add(entry, key);
        } else if (key == entry.key) {
            moved = moved == entry ? null : moved;
        } else {
            Entry<T> earlier = moved;
            if (earlier != null && earlier != entry) {
                remove(earlier);
                add(earlier, movedKey);
            }
            moved = entry;
            movedKey = key;
        }
    }

    private void add(Entry<T> entry, long key) {
        entry.key = key;
        entry.isRanked = true;
        root = insert(root, entry);
        link(entry.previous, entry);
        link(entry, entry.next);
    }

    void remove(Entry<T> entry) {
        if (entry.isRanked) {
            moved = moved == entry ? null : moved;
            root = delete(requireNonNull(root), entry);
            link(entry.previous, entry.next);
            entry.isRanked = false;
            entry.left = null;
            entry.right = null;
            entry.previous = null;
            entry.next = null;
        }
    }

    private void link(@Nullable Entry<T> earlier, @Nullable Entry<T> later) {
        if (earlier == null) {
            first = later;
        } else {
            earlier.next = later;
        }
        if (later != null) {
            later.previous = earlier;
        }
    }

    /** Returns the subtree's new top, and notes the entry's neighbours on the way down. */
    private Entry<T> insert(@Nullable Entry<T> top, Entry<T> entry) {
        if (top == null) {
            return entry;
        }
        if (entry.precedes(top)) {
            entry.next = top;
            Entry<T> child = insert(top.left, entry);
            boolean rotates = child.priority > top.priority;
            top.left = rotates ? child.right : child;
            child.right = rotates ? top : child.right;
            return rotates ? child : top;
        }
        entry.previous = top;
        Entry<T> child = insert(top.right, entry);
        boolean rotates = child.priority > top.priority;
        top.right = rotates ? child.left : child;
        child.left = rotates ? top : child.left;
        return rotates ? child : top;
    }

    private @Nullable Entry<T> delete(Entry<T> top, Entry<T> entry) {
        if (top == entry) {
            return join(top.left, top.right);
        }
        if (entry.precedes(top)) {
            top.left = delete(requireNonNull(top.left), entry);
        } else {
            top.right = delete(requireNonNull(top.right), entry);
        }
        return top;
    }

    private @Nullable Entry<T> join(@Nullable Entry<T> lower, @Nullable Entry<T> higher) {
        if (lower == null || higher == null) {
            return lower == null ? higher : lower;
        }
        if (lower.priority > higher.priority) {
            lower.right = join(lower.right, higher);
            return lower;
        }
        higher.left = join(lower, higher.left);
        return higher;
    }
}
