package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import loiter.policy.Round;
import org.jspecify.annotations.Nullable;

/** One set's attempts: those that have not been reported, and as much of the past as retries and losses need. */
final class Attempts {
    private @Nullable TaskAttempt oldest;
    private @Nullable TaskAttempt newest;
    private @Nullable Int2ObjectOpenHashMap<TaskHistory> histories;

    /** In a map stage, the task and the executor of each attempt, in order of launch. */
    private final @Nullable LongArrayList launches;

    /** The attempts that hold a slot. */
    int running;

    Attempts(boolean writesShuffle) {
        launches = writesShuffle ? new LongArrayList() : null;
    }

    @Nullable
    TaskAttempt oldest() {
        return oldest;
    }

    /** Adds a new attempt, and numbers it. */
    void add(TaskAttempt attempt) {
        TaskHistory history = historyOf(attempt.task);
        attempt.number = history == null ? 0 : history.hosts.size();
        if (history != null) {
            history.add(attempt);
        }
        attempt.earlier = newest;
        attempt.later = null;
        if (newest == null) {
            oldest = attempt;
        } else {
            newest.later = attempt;
        }
        newest = attempt;
        if (launches != null) {
            attempt.position = launches.size();
            launches.add(launch(attempt.task, Round.NONE));
        }
    }

    /** Takes out an attempt whose outcome is known. */
    void remove(TaskAttempt attempt) {
        TaskHistory history = historyOf(attempt.task);
        if (history != null) {
            history.unreported.remove(attempt);
        }
        if (attempt.earlier == null) {
            oldest = attempt.later;
        } else {
            attempt.earlier.later = attempt.later;
        }
        if (attempt.later == null) {
            newest = attempt.earlier;
        } else {
            attempt.later.earlier = attempt.earlier;
        }
        if (launches != null && !attempt.lostToOtherCopy) {
            launches.set(attempt.position, launch(attempt.task, attempt.on.index));
        }
    }

    List<TaskAttempt> unreportedOn(ExecutorState executor) {
        List<TaskAttempt> found = new ArrayList<>();
        for (TaskAttempt attempt = oldest; attempt != null; attempt = attempt.later) {
            if (attempt.on == executor) {
                found.add(attempt);
            }
        }
        return found;
    }

    /** The map tasks with an attempt that ended on the executor, well or badly, unless it lost to another copy. */
    IntList mapTasksEndedOn(ExecutorState executor) {
        IntList tasks = new IntArrayList();
        for (int i = 0; launches != null && i < launches.size(); i++) {
            if ((int) launches.getLong(i) == executor.index) {
                tasks.add((int) (launches.getLong(i) >> Integer.SIZE));
            }
        }
        return tasks;
    }

    /** Null for a task that has had at most one attempt and needs no other. */
    @Nullable
    TaskHistory historyOf(int task) {
        return histories == null ? null : histories.get(task);
    }

    /** The history of an unreported attempt's task. */
    TaskHistory startHistory(TaskAttempt attempt) {
        TaskHistory history = historyOf(attempt.task);
        if (history == null) {
            history = startHistory(attempt.task, attempt.on);
            history.unreported.add(attempt);
        }
        return history;
    }

    /** The history of a task that has had an attempt on the executor. */
    TaskHistory startHistory(int task, ExecutorState executor) {
        histories = histories == null ? new Int2ObjectOpenHashMap<>() : histories;
        return histories.computeIfAbsent(task, first -> {
            TaskHistory history = new TaskHistory();
            history.hosts.add(executor.host);
            return history;
        });
    }

    private static long launch(int task, int executor) {
        return (long) task << Integer.SIZE | Integer.toUnsignedLong(executor);
    }
}
