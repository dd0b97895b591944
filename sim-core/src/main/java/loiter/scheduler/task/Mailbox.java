package loiter.scheduler.task;

import java.util.ArrayDeque;

/** The planner's events, first in first out. They wait until the task scheduler has finished what it is doing. */
public final class Mailbox {
    private final ArrayDeque<Runnable> letters = new ArrayDeque<>();

    public void post(Runnable letter) {
        letters.add(letter);
    }

    boolean isEmpty() {
        return letters.isEmpty();
    }

    /** Also delivers what is posted meanwhile. */
    public void deliverAll() {
        while (!letters.isEmpty()) {
            letters.remove().run();
        }
    }
}
