package loiter.eventlog.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stage, with all its attempts. One with no tasks was skipped or never reached. */
public final class LoggedStage {

    /** A time is {@link EventLog#UNKNOWN} if the log does not give it. */
    public record Attempt(int number, int tasks, long submitted, long completed, boolean failed) {}

    private final int id;
    private final List<LoggedRdd> rdds;
    private final @Nullable List<Integer> parents;
    private final SortedMap<Integer, Attempt> attempts = new TreeMap<>();
    private final List<LoggedTask> tasks = new ArrayList<>();
    private boolean map;

    LoggedStage(int id, List<LoggedRdd> rdds, @Nullable List<Integer> parents) {
        this.id = id;
        this.rdds = rdds;
        this.parents = parents;
    }

    public int id() {
        return id;
    }

    /** The RDDs that its tasks compute in one pipeline, the last one first. Never empty. */
    public List<LoggedRdd> rdds() {
        return rdds;
    }

    public LoggedRdd lastRdd() {
        return rdds.get(0);
    }

    /** The ids of the stages whose output it reads; null in logs before Spark 1.4. */
    public @Nullable List<Integer> parents() {
        return parents;
    }

    public Collection<Attempt> attempts() {
        return attempts.values();
    }

    /** In order of launch. */
    public List<LoggedTask> tasks() {
        return tasks;
    }

    /** Whether its tasks wrote a shuffle. */
    public boolean isMap() {
        return map;
    }

    public boolean hasRun() {
        return !tasks.isEmpty();
    }

    /** When a stage that has run launched its first task. */
    public long firstLaunch() {
        return tasks.get(0).launch();
    }

    /** When the last task of a stage that has run ended. */
    public long lastFinish() {
        return tasks.stream().mapToLong(LoggedTask::finish).max().orElseThrow();
    }

    void markAsMap() {
        map = true;
    }

    void note(Attempt attempt) {
        attempts.put(attempt.number(), attempt);
    }

    public @Nullable Attempt attempt(int number) {
        return attempts.get(number);
    }
}
