package loiter.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import loiter.engine.Time;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Units;
import loiter.scenario.Model;

/** Finds out whether advice depends on the cost of a remote read, where the input gives only a range for it. */
final class Flips {
    private static final int STEPS = 6;
    private static final int SEEDS = 4;
    private static final int MOST_RIVALS = 5;

    /** A range that spans less than this factor is as good as known. */
    private static final double WIDE = 3;

    /** A smaller lead is within the noise of a real run. */
    private static final double LEAD = 0.03;

    private static final String KEY = "model.remoteRead";

    /** A row, the settings that led to it, and what to call it. */
    record Option(String name, List<Setting> settings, Row row) {}

    private final Input input;
    private final Model.RemoteRead cost;
    private final Metric objective;
    private final Lab lab;

    Flips(Input input, Metric objective, Lab lab) {
        this.input = input;
        this.cost = input.scenario().model().remoteRead();
        this.objective = objective;
        this.lab = lab;
    }

    /** The verdict itself if its best row holds over the whole range, and otherwise one that says where it flips. */
    Verdict check(Verdict verdict, List<Option> options) {
        List<Option> rivals = rivals(options);
        if (rivals.size() < 2) {
            return verdict;
        }
        List<Option> leaders = leaders(rivals);
        if (leaders.stream().distinct().count() == 1) {
            return verdict;
        }
        return new Verdict(objective, null, verdict.best(), describe(leaders));
    }

    /** The best option on average, and those that beat it on some seed, since the seeds try different costs. */
    private List<Option> rivals(List<Option> options) {
        Stream<Option> unchanged = options.stream()
                .limit(options.stream().anyMatch(option -> option.row().isBaseline()) ? 0 : 1)
                .map(any -> new Option(
                        "the unchanged input",
                        List.of(),
                        any.row().baseline().on(any.row().runs().keySet())));
        List<Option> fit = Stream.concat(options.stream(), unchanged)
                .filter(option -> option.row().isFitToWin(objective))
                .sorted(Comparator.comparingDouble(option -> option.row().loss(objective)))
                .toList();
        boolean setsCost = fit.stream()
                .flatMap(option -> option.settings().stream())
                .anyMatch(setting -> setting.key().startsWith(KEY));
        if (fit.isEmpty() || setsCost || !(isWide(cost.input()) || isWide(cost.cache()))) {
            return List.of();
        }
        Row best = fit.get(0).row();
        Set<Option> rivals = new LinkedHashSet<>(fit.subList(0, 1));
        for (long seed : best.runs().keySet()) {
            List<Long> one = List.of(seed);
            Option leader = Collections.min(
                    fit,
                    Comparator.comparingDouble(option -> option.row().on(one).loss(objective)));
            if (leads(leader.row().on(one).loss(objective), best.on(one).loss(objective))) {
                rivals.add(leader);
            }
        }
        return rivals.stream().limit(MOST_RIVALS).toList();
    }

    private static boolean isWide(Model.Range range) {
        return range.high() > WIDE * range.low();
    }

    private static boolean leads(double loss, double otherLoss) {
        return otherLoss - loss > LEAD * Math.abs(otherLoss);
    }

    /** The option to take at each step of the range. The first rival keeps its place unless another clearly leads. */
    private List<Option> leaders(List<Option> rivals) {
        List<Setup> setups = new ArrayList<>();
        for (int step = 0; step <= STEPS; step++) {
            for (Option rival : rivals) {
                List<Setting> settings = new ArrayList<>(rival.settings());
                settings.add(fixed("input", cost.input(), step));
                settings.add(fixed("cache", cost.cache(), step));
                setups.add(Setup.of(input, settings));
            }
        }
        lab.run(lab.missing(setups, Lab.seeds(input, 0, SEEDS)));
        List<Option> leaders = new ArrayList<>();
        for (int step = 0; step <= STEPS; step++) {
            List<Row> rows = setups.subList(step * rivals.size(), (step + 1) * rivals.size()).stream()
                    .map(setup -> new Row(List.of(), lab.resultsOf(setup), Spread.ofMean(), null, List.of()))
                    .toList();
            Row leader = Collections.min(rows, Comparator.comparingDouble(row -> row.loss(objective)));
            boolean isClear = leads(leader.loss(objective), rows.get(0).loss(objective))
                    && leader.clearlyBeats(rows.get(0), objective, 2 * Spread.RISK);
            leaders.add(rivals.get(isClear ? rows.indexOf(leader) : 0));
        }
        return leaders;
    }

    private static Setting fixed(String kind, Model.Range range, int step) {
        return new Setting(KEY + "." + kind, Units.plain(millis(range, step), 3) + "ms", KEY, 0);
    }

    private static double millis(Model.Range range, int step) {
        return range.at((double) step / STEPS) / Time.MILLISECOND;
    }

    private String describe(List<Option> leaders) {
        boolean ofInput = isWide(cost.input());
        Model.Range range = ofInput ? cost.input() : cost.cache();
        List<String> spells = new ArrayList<>();
        for (int first = 0, step = 0; step <= STEPS; step++) {
            if (step == STEPS || !leaders.get(step + 1).equals(leaders.get(step))) {
                String from = first == step ? "at " : "from " + Units.plain(millis(range, first), 1) + " to ";
                spells.add(leaders.get(step).name() + " " + from + Units.plain(millis(range, step), 1) + " ms");
                first = step + 1;
            }
        }
        return "The advice flips with the cost of a remote read, which the log does not reveal. By the extra time for"
                + " each MiB" + (ofInput ? "" : " of cached data") + ", the best " + objective.label() + " comes with "
                + String.join("; ", spells) + ". To settle it, use a log in which more tasks ran remotely, or --set "
                + KEY + (ofInput ? ".input" : ".cache") + "=TIME.";
    }
}
