package loiter.scheduler.task;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * Items in order of a key and then of a name. Each item brings its own entry, so moving one takes logarithmic time and
 * no allocation. It is a treap whose entries are also linked in order.
 */
final class Ranking<T> {
    private @Nullable Entry<T> root;
    private @Nullable Entry<T> first;

    static final class Entry<T> {
        final T item;
        private final String name;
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

        @Nullable
        Entry<T> next() {
            return next;
        }

        private boolean precedes(Entry<T> other) {
            return key != other.key ? key < other.key : name.compareTo(other.name) < 0;
        }
    }

    @Nullable
    Entry<T> first() {
        return first;
    }

    /** Adds the entry, or moves it. */
    void put(Entry<T> entry, long key) {
        if (entry.isRanked && fitsBetweenNeighbours(entry, key)) {
            entry.key = key;
            return;
        }
        remove(entry);
        entry.key = key;
        entry.isRanked = true;
        root = insert(root, entry);
        link(entry.previous, entry);
        link(entry, entry.next);
    }

    void remove(Entry<T> entry) {
        if (entry.isRanked) {
            root = delete(requireNonNull(root), entry);
            link(entry.previous, entry.next);
            entry.isRanked = false;
            entry.left = null;
            entry.right = null;
            entry.previous = null;
            entry.next = null;
        }
    }

    private boolean fitsBetweenNeighbours(Entry<T> entry, long key) {
        return key == entry.key
                || ((entry.previous == null || entry.previous.key < key)
                        && (entry.next == null || key < entry.next.key));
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
