package loiter.experiment;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import loiter.input.Input;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.InputException;

/** Carries out the runs of one experiment, each at most once, and keeps their results. */
final class Lab {
    static final int MAX_RUNS = 100_000;

    private final Options options;
    private final IdentityHashMap<Setup, Map<Long, Summary>> results = new IdentityHashMap<>();
    private int done;
    private int planned;

    Lab(Options options) {
        this.options = options;
    }

    /** Refuses an experiment that is too large, before anything is resolved or run. */
    static void checkSize(double combinations, double seeds) {
        if (combinations * seeds > MAX_RUNS) {
            throw new InputException(
                    "",
                    "this would take " + Units.count(combinations * seeds) + " runs, and the limit is "
                            + Units.count(MAX_RUNS) + "; use fewer values or fewer --seeds");
        }
    }

    /** Some of the seeds that count up from the input's own. */
    static List<Long> seeds(Input input, int skip, int count) {
        long first = input.scenario().seed() + skip;
        return LongStream.range(0, count).mapToObj(i -> first + i).toList();
    }

    /** The runs of these setups on these seeds that have not been done. */
    List<Run> missing(List<Setup> setups, List<Long> seeds) {
        List<Run> runs = new ArrayList<>();
        for (Setup setup : new LinkedHashSet<>(setups)) {
            seeds.stream()
                    .filter(seed -> !resultsOf(setup).containsKey(seed))
                    .forEach(seed -> runs.add(new Run(setup, seed, options.by())));
        }
        return runs;
    }

    void run(List<Run> runs) {
        if (runs.isEmpty()) {
            return;
        }
        planned += runs.size();
        checkSize(planned, 1);
        options.progress().update(done, planned);
        options.runner().run(runs, (summary, index) -> {
            Run run = runs.get(index);
            resultsOf(run.setup()).put(run.seed(), summary);
            options.progress().update(++done, planned);
        });
    }

    Map<Long, Summary> resultsOf(Setup setup) {
        return results.computeIfAbsent(setup, unused -> new TreeMap<>());
    }
}
