package loiter.experiment;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loiter.conf.SparkKeys;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Summary;
import loiter.scenario.Recorded;
import org.jspecify.annotations.Nullable;

/** An input as it is, which the rows of an experiment are paired with. */
final class Baseline {
    private final Input input;
    private final Setup setup;
    private final Lab lab;
    private final Spread spread;
    private final List<String> values;
    private @Nullable Row row;

    /** The values are those of the table's keys. */
    Baseline(Input input, List<String> values, Lab lab) {
        this.input = input;
        this.setup = Setup.of(input, List.of());
        this.lab = lab;
        this.spread = Spread.of(input);
        this.values = values;
    }

    static Baseline of(Input input, List<String> keys, Lab lab) {
        return new Baseline(
                input,
                keys.stream().map(key -> Current.value(input.scenario(), key)).toList(),
                lab);
    }

    Setup setup() {
        return setup;
    }

    /** The setup of these settings, or this one if they only spell out the waits that it has: that saves its runs. */
    Setup orElse(List<Setting> settings, Setup other) {
        boolean onlyWaits = settings.stream().allMatch(setting -> Current.isWait(SparkKeys.named(setting.key())));
        return onlyWaits && Current.isSame(input.scenario(), other.input().scenario()) ? setup : other;
    }

    /** What is left to run for these setups to be paired on these seeds. */
    List<Run> missing(List<Setup> others, List<Long> seeds) {
        return lab.missing(Stream.concat(Stream.of(setup), others.stream()).toList(), seeds);
    }

    Row row() {
        if (row == null || row.runs().size() < lab.resultsOf(setup).size()) {
            row = new Row(values, lab.resultsOf(setup), spread, null, assumed(input));
        }
        return row;
    }

    /** The row of a setup that has been run. Spelling out a default can change a run, so the results must agree too. */
    Row row(List<String> otherValues, Setup other) {
        Map<Long, Summary> runs = lab.resultsOf(other);
        boolean unchanged = row().runs().entrySet().containsAll(runs.entrySet())
                && Current.isSame(
                        input.scenario(), other.scenario(input.scenario().seed()));
        return new Row(otherValues, runs, spread, unchanged ? null : row(), assumed(other.input()));
    }

    private static List<String> assumed(Input input) {
        Recorded recorded = input.scenario().recorded();
        return recorded == null ? List.of() : recorded.assumed();
    }
}
