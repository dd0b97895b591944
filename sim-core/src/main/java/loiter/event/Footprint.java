package loiter.event;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects the objects that are read whenever a task of one stage attempt starts or ends. With hundreds of stages running,
 * they leave the processor's cache between two tasks, so they are fetched ahead. Only speed depends on it, and it is no
 * part of the attempt's value: all footprints are equal.
 */
public final class Footprint {
    private static final int MOST_OBJECTS = 28;
    private static final Object[] NO_ROOM = {};

    private Object[] objects = new Object[MOST_OBJECTS];
    private int size;

    /** Drops those for which there is no room. */
    public void add(Object... more) {
        for (int i = 0; i < more.length && size < objects.length; i++) {
            objects[size++] = more[i];
        }
    }

    /** Lets go of them and takes no more, since a listener may keep the attempt for long after its end. */
    public Object[] take() {
        Object[] taken = Arrays.copyOf(objects, size);
        objects = NO_ROOM;
        size = 0;
        return taken;
    }

    /** Makes the caller read a reference, but not what it refers to. The result means nothing. */
    public static int read(@Nullable Object reference) {
        return reference == null ? 0 : 1;
    }

    /** Reads the first bytes of each, which hold its class. The result means nothing. */
    public static int touch(Object[] objects) {
        int sum = 0;
        for (Object object : objects) {
            sum += object instanceof Footprint ? 1 : 0;
        }
        return sum;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Footprint;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "Footprint";
    }
}
