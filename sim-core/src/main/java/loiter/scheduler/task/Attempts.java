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

    /** Made at the first loss of an executor and kept from then on, so that a run without losses does not pay for it. */
    private @Nullable Int2ObjectOpenHashMap<Share> byExecutor;

    /** One executor's attempts: those that are unreported, and the positions of the launches that ended there. */
    private static final class Share {
        final List<TaskAttempt> unreported = new ArrayList<>();
        final IntArrayList ended = new IntArrayList();
    }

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
        attempt.history = history;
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
        if (byExecutor != null) {
            shareOf(attempt.on.index).unreported.add(attempt);
        }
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
            if (byExecutor != null) {
                shareOf(attempt.on.index).ended.add(attempt.position);
            }
        }
        if (byExecutor != null) {
            shareOf(attempt.on.index).unreported.remove(attempt);
        }
    }

    /** In order of launch. */
    List<TaskAttempt> unreportedOn(ExecutorState executor) {
        return List.copyOf(shareOf(executor.index).unreported);
    }

    /** The map tasks with an attempt that ended on the executor, well or badly, unless it lost to another copy. */
    IntList mapTasksEndedOn(ExecutorState executor) {
        IntList tasks = new IntArrayList();
        LongArrayList all = launches;
        if (all != null) {
            shareOf(executor.index)
                    .ended
                    .intStream()
                    .sorted()
                    .forEach(position -> tasks.add((int) (all.getLong(position) >> Integer.SIZE)));
        }
        return tasks;
    }

    private Share shareOf(int executor) {
        if (byExecutor == null) {
            byExecutor = new Int2ObjectOpenHashMap<>();
            for (TaskAttempt attempt = oldest; attempt != null; attempt = attempt.later) {
                shareOf(attempt.on.index).unreported.add(attempt);
            }
            for (int position = 0; launches != null && position < launches.size(); position++) {
                shareOf((int) launches.getLong(position)).ended.add(position);
            }
        }
        return byExecutor.computeIfAbsent(executor, first -> new Share());
    }

    /** Null for a task that has had at most one attempt and needs no other. */
    @Nullable
    TaskHistory historyOf(int task) {
        return histories == null ? null : histories.get(task);
    }

    /** The history of an unreported attempt's task. */
    TaskHistory startHistory(TaskAttempt attempt) {
        TaskHistory history = attempt.history != null ? attempt.history : historyOf(attempt.task);
        if (history == null) {
            history = startHistory(attempt.task, attempt.on);
            history.unreported.add(attempt);
        }
        attempt.history = history;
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
