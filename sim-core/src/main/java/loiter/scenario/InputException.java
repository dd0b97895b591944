package loiter.scenario;

import java.util.List;
import java.util.stream.Collectors;

/** Input that a user has to correct. It holds every problem that was found, and its message has a line for each. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final List<Problem> problems;

    public InputException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public InputException(Problem problem) {
        this(List.of(problem));
    }

    /** A problem with a file or an option as a whole. */
    public InputException(String file, String message) {
        this(new Problem(file, message));
    }

    public List<Problem> problems() {
        return problems;
    }
}
