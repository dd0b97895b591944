package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** The past of a task that needs more than one attempt. Most tasks never get one. */
final class TaskHistory {
    /** The host of each attempt so far. */
    final IntArrayList hosts = new IntArrayList();

    final List<TaskAttempt> unreported = new ArrayList<>();
    int failures;
    boolean isMarkedSlow;

    void add(TaskAttempt attempt) {
        hosts.add(attempt.on.host);
        unreported.add(attempt);
    }
}
