package loiter.experiment;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import loiter.input.Input;
import loiter.scenario.InputException;
import loiter.scenario.Problem;

/** Looks over the combinations of an experiment before any runs. */
final class Checks {
    private static final int PROBLEMS_SHOWN = 20;

    private Checks() {}

    /**
     * Throws the problems of all combinations at once. A setting that cannot take effect is one only if that is so in
     * every combination: a quantile is fine in a sweep that turns speculation on and off.
     *
     * @return the warnings that the input did not have already
     */
    static List<Problem> resolve(Input input, List<Setup> setups) {
        Set<Problem> problems = new LinkedHashSet<>();
        Set<Problem> warnings = new LinkedHashSet<>();
        List<Problem> ineffective = null;
        for (int i = 0; i < setups.size() && problems.size() < PROBLEMS_SHOWN; i++) {
            try {
                Input resolved = setups.get(i).input();
                List<Problem> ownWarnings = resolved.warnings();
                // A line of a file that some combination has a use for deserves no warning.
                boolean isFirst = i == 0;
                warnings.removeIf(warning -> warning.line() > 0 && !ownWarnings.contains(warning));
                ownWarnings.stream()
                        .filter(warning -> isFirst || warning.line() == 0)
                        .forEach(warnings::add);
                List<Problem> here = resolved.ineffectiveSettings();
                List<String> keys = here.stream().map(Problem::key).toList();
                ineffective = ineffective == null
                        ? here
                        : ineffective.stream()
                                .filter(problem -> keys.contains(problem.key()))
                                .toList();
            } catch (InputException e) {
                problems.addAll(e.problems());
            }
        }
        if (problems.isEmpty() && ineffective != null) {
            problems.addAll(ineffective);
        }
        if (!problems.isEmpty()) {
            throw new InputException(List.copyOf(problems));
        }
        input.warnings().forEach(warnings::remove);
        return List.copyOf(warnings);
    }
}
