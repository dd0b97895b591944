package loiter.scheduler.task;

import java.util.ArrayDeque;

/** The planner's events, first in first out. They wait until the task scheduler has finished what it is doing. */
public final class Mailbox {
    private final ArrayDeque<Letter> letters = new ArrayDeque<>();

    /** An event for the planner. */
    public interface Letter {
        void deliver(Planner planner);
    }

    public void post(Letter letter) {
        letters.add(letter);
    }

    /** Also delivers what is posted meanwhile. */
    public void deliverAll(Planner planner) {
        for (Letter letter = letters.poll(); letter != null; letter = letters.poll()) {
            letter.deliver(planner);
        }
    }
}
