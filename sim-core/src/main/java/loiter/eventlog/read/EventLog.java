package loiter.eventlog.read;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What an event log records about one application.
 *
 * @param version as the log spells it; empty if it does not
 * @param settings only those that bear on scheduling, since the others may hold secrets
 * @param start when the application started, or failing that its first job
 * @param end the last time that the log mentions
 * @param executors in order of arrival
 * @param jobs in order of submission
 * @param stages by id, including those that never ran
 * @param damage what was missing or unreadable, each as a phrase
 */
public record EventLog(
        String version,
        Map<String, String> settings,
        long start,
        long end,
        List<LoggedExecutor> executors,
        List<LoggedJob> jobs,
        Map<Integer, LoggedStage> stages,
        List<String> damage) {

    /** Stands for a time or a number that the log does not give. */
    public static final int UNKNOWN = -1;

    /**
     * Reads a file, an archive or a rolling folder.
     *
     * @throws loiter.scenario.InputException if it cannot be read, is no event log, or is beyond the limits
     */
    public static EventLog read(Path path) {
        return new LogReader(path).read();
    }

    public LoggedStage stage(int id) {
        return requireNonNull(stages.get(id));
    }
}
