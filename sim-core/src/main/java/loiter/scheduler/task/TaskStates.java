package loiter.scheduler.task;

import loiter.event.Footprint;

/** A byte for each task of a set: how many copies of it run, and whether it has succeeded. */
final class TaskStates {
    private static final int SUCCEEDED = 0x40;
    private static final int COPIES = SUCCEEDED - 1;

    private final byte[] states;
    private int pending;
    private int succeeded;

    /** No lower task is pending. */
    private int firstPending;

    TaskStates(int tasks) {
        states = new byte[tasks];
        pending = tasks;
    }

    void addTo(Footprint footprint) {
        footprint.add(this, states);
    }

    boolean isPending(int task) {
        return states[task] == 0;
    }

    boolean hasSucceeded(int task) {
        return (states[task] & SUCCEEDED) != 0;
    }

    /** The attempts that have been launched and have not failed. One that succeeded still counts, as it does in Spark. */
    int copies(int task) {
        return states[task] & COPIES;
    }

    int pendingCount() {
        return pending;
    }

    int succeededCount() {
        return succeeded;
    }

    boolean haveAllSucceeded() {
        return succeeded == states.length;
    }

    int nextPending(int from) {
        int task = Math.max(from, firstPending);
        while (task < states.length && !isPending(task)) {
            task++;
        }
        if (from <= firstPending) {
            firstPending = task;
        }
        return task < states.length ? task : -1;
    }

    void addCopy(int task) {
        set(task, states[task] + 1);
    }

    void removeCopy(int task) {
        set(task, copies(task) == 0 ? states[task] : states[task] - 1);
    }

    void setSucceeded(int task, boolean hasSucceeded) {
        if (hasSucceeded != hasSucceeded(task)) {
            succeeded += hasSucceeded ? 1 : -1;
            set(task, states[task] ^ SUCCEEDED);
        }
    }

    private void set(int task, int state) {
        if (states[task] == 0) {
            pending--;
        }
        if (state == 0) {
            pending++;
            firstPending = Math.min(firstPending, task);
        }
        states[task] = (byte) state;
    }
}
