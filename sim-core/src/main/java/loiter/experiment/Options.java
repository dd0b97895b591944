package loiter.experiment;

import loiter.metrics.Breakdown;
import loiter.scenario.InputException;
import org.jspecify.annotations.Nullable;

/**
 * How an experiment is carried out.
 *
 * @param seeds how many for each combination, counting up from the input's seed
 * @param by a breakdown of the jobs to keep, besides that by size
 */
public record Options(int seeds, @Nullable Breakdown by, Runner runner, Progress progress) {
    public static final int DEFAULT_SEEDS = 10;

    public Options {
        if (seeds < 1) {
            throw new InputException("--seeds", "expected at least 1, not " + seeds);
        }
    }

    /** Ten seeds, on every core. */
    public static Options defaults() {
        return new Options(
                DEFAULT_SEEDS, null, Runner.threads(Runtime.getRuntime().availableProcessors()), Progress.SILENT);
    }

    public Options withSeeds(int otherSeeds) {
        return new Options(otherSeeds, by, runner, progress);
    }

    public Options withBreakdown(@Nullable Breakdown otherBy) {
        return new Options(seeds, otherBy, runner, progress);
    }

    public Options withRunner(Runner otherRunner) {
        return new Options(seeds, by, otherRunner, progress);
    }

    public Options withProgress(Progress otherProgress) {
        return new Options(seeds, by, runner, otherProgress);
    }
}
