package loiter.cli;

import static loiter.metrics.Metric.ANY;
import static loiter.metrics.Metric.CACHE_HITS;
import static loiter.metrics.Metric.CACHE_MISSES;
import static loiter.metrics.Metric.CANCELLED_JOBS;
import static loiter.metrics.Metric.COST;
import static loiter.metrics.Metric.EVICTIONS;
import static loiter.metrics.Metric.FAILED_JOBS;
import static loiter.metrics.Metric.HELD_CORE_MS;
import static loiter.metrics.Metric.IDLE_LOCALITY_CORE_MS;
import static loiter.metrics.Metric.IDLE_NO_WORK_CORE_MS;
import static loiter.metrics.Metric.JOBS;
import static loiter.metrics.Metric.LOCAL_SHARE;
import static loiter.metrics.Metric.MAKESPAN_MS;
import static loiter.metrics.Metric.MAX_JOB_MS;
import static loiter.metrics.Metric.MEAN_JOB_MS;
import static loiter.metrics.Metric.MEAN_SLOWDOWN;
import static loiter.metrics.Metric.NODE_LOCAL;
import static loiter.metrics.Metric.NO_PREF;
import static loiter.metrics.Metric.P50_JOB_MS;
import static loiter.metrics.Metric.P95_JOB_MS;
import static loiter.metrics.Metric.PROCESS_LOCAL;
import static loiter.metrics.Metric.RACK_LOCAL;
import static loiter.metrics.Metric.REMOTE_BYTES;
import static loiter.metrics.Metric.STAGES;
import static loiter.metrics.Metric.STALLED_JOBS;
import static loiter.metrics.Metric.TASKS;
import static loiter.metrics.Metric.USEFUL_CORE_MS;
import static loiter.metrics.Metric.WASTED_CORE_MS;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import loiter.cli.terminal.Style;
import loiter.cli.terminal.Terminal;
import loiter.cli.terminal.TextTable;
import loiter.event.JobOutcome;
import loiter.metrics.Breakdown;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.report.Account;
import loiter.scenario.Scenario;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One run on one screen. */
final class RunView {
    private static final List<Metric> LEVELS = List.of(PROCESS_LOCAL, NODE_LOCAL, NO_PREF, RACK_LOCAL, ANY);
    private static final List<Metric> PART_COLUMNS =
            List.of(JOBS, MEAN_JOB_MS, P95_JOB_MS, MAX_JOB_MS, LOCAL_SHARE, MEAN_SLOWDOWN);

    private final SingleRun run;
    private final Summary summary;
    private final Terminal terminal;

    RunView(SingleRun run, Terminal terminal) {
        this.run = run;
        this.summary = run.summary();
        this.terminal = terminal;
    }

    void print(Account account, @Nullable Breakdown by) {
        Runnable basis =
                () -> Optional.ofNullable(account.basis()).ifPresent(found -> BasisView.print(found, terminal));
        if (summary.isHealthy()) {
            basis.run();
            outcome();
        } else {
            outcome();
            basis.run();
        }
        if (summary.get(JOBS) > 1 && summary.has(MEAN_JOB_MS)) {
            terminal.field(
                    "Job time",
                    "mean " + summary.format(MEAN_JOB_MS) + ", median " + summary.format(P50_JOB_MS) + ", p95 "
                            + summary.format(P95_JOB_MS) + ", longest " + summary.format(MAX_JOB_MS));
        }
        terminal.field("Executors", account.executors());
        terminal.field("Tasks", tasks());
        if (summary.get(HELD_CORE_MS) > 0) {
            terminal.field("Core time", coreTime());
        }
        data();
        if (summary.has(COST)) {
            terminal.field("Cost", summary.format(COST));
        }
        ExplanationView.print(account.explanation(), account.trialCommand(), terminal);
        if (by != null) {
            parts(by);
        }
    }

    private void outcome() {
        Scenario scenario = run.input().scenario();
        terminal.line(
                (summary.isHealthy() ? Style.BOLD : Style.BAD).of(scenario.name() + ": " + jobs()),
                Style.FAINT.of("  (Spark " + scenario.sparkVersion() + ", policy "
                        + scenario.policy().name() + ", seed " + scenario.seed() + ")"));
        for (Summary.Problem problem : summary.problems()) {
            String label = StringUtils.capitalize(problem.outcome().word());

            Style style = problem.outcome() == JobOutcome.CANCELLED ? Style.CAUTION : Style.BAD;
            terminal.field(style.of(label), problem.whichJobs() + ": " + problem.reason());
        }
    }

    private String jobs() {
        StringJoiner outcomes = new StringJoiner(", ");
        long succeeded = count(JOBS) - count(FAILED_JOBS) - count(STALLED_JOBS) - count(CANCELLED_JOBS);
        addJobs(outcomes, count(FAILED_JOBS), "failed");
        addJobs(outcomes, count(STALLED_JOBS), "stalled");
        addJobs(outcomes, count(CANCELLED_JOBS), "cancelled");
        addJobs(outcomes, succeeded, "succeeded");
        return count(JOBS) == 0 ? "no jobs ran" : outcomes + " in " + summary.format(MAKESPAN_MS);
    }

    private static void addJobs(StringJoiner outcomes, long jobs, String outcome) {
        if (jobs > 0) {
            outcomes.add(Units.count(jobs, "job") + " " + outcome);
        }
    }

    private String tasks() {
        String mix = LEVELS.stream()
                .filter(level -> count(level) > 0)
                .map(level -> share(level, TASKS) + " " + level.name())
                .collect(Collectors.joining(", "));
        return mix.isEmpty()
                ? "none"
                : summary.format(TASKS) + " in " + Units.count(count(STAGES), "stage") + ": " + mix;
    }

    private String coreTime() {
        return summary.format(HELD_CORE_MS) + ": " + share(USEFUL_CORE_MS, HELD_CORE_MS) + " useful, "
                + share(WASTED_CORE_MS, HELD_CORE_MS) + " wasted, "
                + share(IDLE_LOCALITY_CORE_MS, HELD_CORE_MS) + " idle for locality, "
                + share(IDLE_NO_WORK_CORE_MS, HELD_CORE_MS) + " idle for lack of work";
    }

    private void data() {
        StringJoiner facts = new StringJoiner("; ");
        if (count(REMOTE_BYTES) > 0) {
            facts.add(summary.format(REMOTE_BYTES) + " read remotely");
        }
        if (count(CACHE_HITS) + count(CACHE_MISSES) > 0) {
            facts.add("cache hits " + summary.format(CACHE_HITS) + ", misses " + summary.format(CACHE_MISSES)
                    + ", evictions " + summary.format(EVICTIONS));
        }
        if (facts.length() > 0) {
            terminal.field("Data", facts.toString());
        }
    }

    private void parts(Breakdown by) {
        TextTable table = new TextTable(1, row(by.column(), Metric::label));
        summary.parts(by).forEach(part -> table.add(row(part.name(), part.summary()::format)));
        terminal.line();
        terminal.table(table);
    }

    private static List<String> row(String name, Function<Metric, String> cell) {
        return Stream.concat(Stream.of(name), PART_COLUMNS.stream().map(cell)).toList();
    }

    private long count(Metric metric) {
        return (long) summary.get(metric);
    }

    private String share(Metric part, Metric whole) {
        return Units.share(summary.get(part) / summary.get(whole));
    }
}
