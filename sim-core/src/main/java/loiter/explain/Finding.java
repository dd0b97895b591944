package loiter.explain;

import java.util.List;
import java.util.stream.Collectors;
import loiter.input.Setting;
import loiter.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * Something that held a run back, in plain words.
 *
 * @param advice what to do; it ends in a colon where there are settings to try
 * @param settings to try together; empty where no setting of this input would do
 * @param aim the metric that the settings should lower
 * @param trial what came of simulating the settings, or null if they were not simulated
 */
public record Finding(
        Cause cause,
        String title,
        String evidence,
        String advice,
        List<Setting> settings,
        Metric aim,
        @Nullable Trial trial) {

    /**
     * The outcome of paired runs with and without a finding's settings.
     *
     * @param helps whether they gained more than the noise between seeds
     */
    public record Trial(boolean helps, String text) {}

    Finding with(Trial result) {
        return new Finding(cause, title, evidence, advice, settings, aim, result);
    }

    /** The argument of {@code --vary} that tries the settings. */
    public String variation() {
        return settings.stream().map(Setting::key).collect(Collectors.joining(":")) + "="
                + settings.stream().map(Setting::value).collect(Collectors.joining(":"));
    }
}
