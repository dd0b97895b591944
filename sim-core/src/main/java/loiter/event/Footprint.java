package loiter.event;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the objects that are read whenever a task of one stage attempt starts or ends. With hundreds of stages running,
 * they leave the processor's cache between two tasks, so they are fetched ahead. Only speed depends on it.
 */
public final class Footprint {
    private static final int USUAL_SIZE = 20;

    private List<Object> objects = new ArrayList<>(USUAL_SIZE);

    public void add(Object... more) {
        Collections.addAll(objects, more);
    }

    /** Lets go of them, since a listener may keep the attempt for long after its end. */
    public Object[] take() {
        Object[] taken = objects.toArray();
        objects = new ArrayList<>();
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
}
