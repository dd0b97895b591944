package loiter.explain;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import loiter.conf.SparkKeys;
import loiter.experiment.Estimate;
import loiter.experiment.Options;
import loiter.experiment.Row;
import loiter.experiment.Runner;
import loiter.experiment.Sweep;
import loiter.explain.Finding.Trial;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.App;
import loiter.scenario.Scenario;

/** Simulates the settings that findings suggest, paired with the unchanged input on the same seeds. */
public final class Trials {
    public static final int SEEDS = 5;

    /** The most work that all the extra runs may be together, in tasks under {@code model.slowdown}. */
    private static final double BUDGET = 400_000;

    /** A smaller change is within the model's own error. */
    private static final double LEAST_CHANGE = 0.01;

    /** A gain of this size is one that users would want to hear of. */
    private static final double NOTABLE_CHANGE = 0.05;

    private Trials() {}

    /** Whether they take no more than a moment. It goes by counts, so that every machine gives the same answer. */
    public static boolean areQuick(Explanation explanation, Scenario scenario, Summary summary) {
        double ticks = 0;
        for (App app : scenario.apps()) {
            ticks += summary.get(Metric.MAKESPAN_MS) / app.spark().get(SparkKeys.SCHEDULER_REVIVE_INTERVAL);
        }
        double work = summary.get(Metric.TASKS) * (scenario.model().slowdown() == null ? 3 : 1)
                + 20 * summary.get(Metric.STAGES)
                + 5.0 * scenario.cluster().hosts().size()
                + ticks / 10;
        return work * SEEDS * (1 + triable(explanation).size()) <= BUDGET;
    }

    /** The explanation with a trial for each finding that has settings. Those whose settings do not help go last. */
    public static Explanation run(Explanation explanation, Input input, Runner runner) {
        List<Finding> triable = triable(explanation);
        if (triable.isEmpty()) {
            return explanation;
        }
        Options options = Options.defaults().withSeeds(SEEDS).withRunner(runner);
        Iterator<Row> rows = Sweep.of(
                        input, triable.stream().map(Finding::settings).toList(), options)
                .iterator();
        List<Finding> findings = new ArrayList<>();
        List<Finding> unhelpful = new ArrayList<>();
        String verdict = explanation.verdict();
        for (Finding finding : explanation.findings()) {
            if (finding.settings().isEmpty()) {
                findings.add(finding);
                continue;
            }
            Row row = rows.next();
            Trial trial = judge(row, finding.aim());
            if (trial.helps()) {
                findings.add(finding.with(trial));
            } else if (!finding.cause().isOrdinary()) {
                unhelpful.add(finding.with(trial));
            }
            if (finding.cause().isWait() && direction(row, finding.aim()) >= 0) {
                verdict += acquittal(finding, row);
            }
        }
        findings.addAll(unhelpful);
        return new Explanation(explanation.criticalPath(), verdict, findings);
    }

    private static List<Finding> triable(Explanation explanation) {
        return explanation.findings().stream()
                .filter(finding -> !finding.settings().isEmpty())
                .toList();
    }

    private static Trial judge(Row row, Metric aim) {
        String lead = "Simulated on " + SEEDS + " seeds: ";
        if (unfinished(row) > unfinished(row.baseline())) {
            return new Trial(false, lead + "no gain, since more jobs fail or stall.");
        }
        // A gain in one figure is only honest beside what it does to the other.
        Metric other = aim == Metric.MAKESPAN_MS ? Metric.MEAN_JOB_MS : Metric.MAKESPAN_MS;
        boolean isSame = row.mean(other) == row.mean(aim)
                && row.baseline().mean(other) == row.baseline().mean(aim);
        boolean mentionsOther = !isSame && (aim == Metric.HELD_CORE_MS || direction(row, other) != direction(row, aim));
        boolean falls = direction(row, aim) < 0;
        boolean costsMore = direction(row, other) > 0
                && row.change(other).mean() > -row.change(aim).mean();
        String opening =
                !falls ? (isOpen(row, aim) ? doubt(row) + "; " : "no gain; ") : costsMore ? "a trade-off; " : "";
        return new Trial(
                falls && !costsMore,
                lead + opening + describe(row, aim) + (mentionsOther ? "; " + describe(row, other) : "") + "."
                        + row.caveat());
    }

    private static String acquittal(Finding finding, Row row) {
        String opening = isOpen(row, finding.aim())
                ? (cannotTell(row)
                        ? " But the log cannot tell whether less waiting would help"
                        : " But less waiting brings no clear gain")
                : " But the wait is not the cause of a slow run";
        String settings =
                Units.list(finding.settings().stream().map(Setting::toString).toList());
        return opening + ": with " + settings + ", " + describe(row, finding.aim()) + " on " + SEEDS + " seeds.";
    }

    private static String doubt(Row row) {
        return cannotTell(row) ? "the log cannot tell" : "no clear gain";
    }

    /** On a log, more seeds would not narrow the range, which spans what the log does not reveal. */
    private static boolean cannotTell(Row row) {
        return row.spread().isOfRealRun();
    }

    /** Whether the noise could hide a gain that matters. */
    private static boolean isOpen(Row row, Metric metric) {
        return direction(row, metric) == 0 && row.change(metric).low() < -NOTABLE_CHANGE;
    }

    private static double unfinished(Row row) {
        return row.mean(Metric.FAILED_JOBS) + row.mean(Metric.STALLED_JOBS);
    }

    /** Below zero for a clear fall, above for a clear rise. */
    private static int direction(Row row, Metric metric) {
        Estimate change = row.change(metric);
        return change.excludesZero() && Math.abs(change.mean()) >= LEAST_CHANGE ? (change.mean() < 0 ? -1 : 1) : 0;
    }

    private static String describe(Row row, Metric metric) {
        Estimate change = row.change(metric);
        String range = Units.change(change.low()) + " to " + Units.change(change.high());
        boolean isExact = Units.change(change.low()).equals(Units.change(change.high()));
        String before = metric.format(row.baseline().mean(metric));
        String after = metric.format(row.mean(metric));
        if (before.equals(after) && !isOpen(row, metric)) {
            return metric.label() + " stays at " + before;
        }
        String verb = List.of(" falls", " goes", " rises").get(1 + direction(row, metric));
        return metric.label() + verb + " from " + before + " to " + after + " ("
                + (isExact ? Units.change(change.mean()) : range) + ")";
    }
}
