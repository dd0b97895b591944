package loiter.experiment;

import java.util.List;
import loiter.scenario.Problem;

/** What a sweep, a comparison or a tuning found. */
public interface Result {
    Table table();

    /** One for each input. */
    List<Verdict> verdicts();

    /** What is doubtful in some combination, beyond the input's own warnings. */
    List<Problem> warnings();

    /** The lines that give a command the winning settings, quoted for a shell. Only tuning has any. */
    default List<String> confLines() {
        return List.of();
    }
}
