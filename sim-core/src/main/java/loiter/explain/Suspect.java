package loiter.explain;

import java.util.List;
import loiter.conf.Key;
import loiter.input.Setting;
import loiter.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * A finding in the making.
 *
 * @param share the part of the run that it accounts for, by which suspects are ranked
 * @param advice what to do whether or not a setting can do it; may be empty
 * @param remedies in order of preference; the first that the input accepts is offered
 */
record Suspect(Cause cause, double share, String title, String evidence, String advice, List<Remedy> remedies) {

    /**
     * Settings to try together.
     *
     * @param purpose the words that lead up to them
     * @param savesCores whether they aim at less core time, and not at faster jobs
     */
    record Remedy(String purpose, List<Setting> settings, boolean savesCores) {
        static Remedy faster(String purpose, Key<?> key, String value) {
            return new Remedy(purpose, List.of(new Setting(key.name(), value)), false);
        }

        static Remedy cheaper(String purpose, Key<?> key, String value) {
            return new Remedy(purpose, List.of(new Setting(key.name(), value)), true);
        }
    }

    /** Speed is the metric by which the run's time is best judged. */
    Finding offering(@Nullable Remedy remedy, Metric speed) {
        if (remedy == null) {
            return new Finding(cause, title, evidence, advice, List.of(), speed, null);
        }
        boolean reorders = cause == Cause.FAIR_IN_ORDER || cause == Cause.FIFO_QUEUE;
        Metric aim = remedy.savesCores() ? Metric.HELD_CORE_MS : reorders ? Metric.MEAN_JOB_MS : speed;
        return new Finding(
                cause, title, evidence, (advice + " " + remedy.purpose() + ":").strip(), remedy.settings(), aim, null);
    }
}
