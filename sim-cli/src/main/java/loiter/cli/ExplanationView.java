package loiter.cli;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import loiter.cli.terminal.Style;
import loiter.cli.terminal.Terminal;
import loiter.explain.CriticalPath;
import loiter.explain.Explanation;
import loiter.explain.Finding;
import loiter.explain.Story;
import loiter.metrics.Units;

/** The critical path and the findings of a run, and the story of a stage. */
final class ExplanationView {
    private static final int MOST_STEPS = 4;

    private ExplanationView() {}

    static void print(Explanation explanation, Function<Finding, String> trialCommand, Terminal terminal) {
        CriticalPath path = explanation.criticalPath();
        List<CriticalPath.Step> steps = path.longest(MOST_STEPS);
        String label = "Bound by";
        for (CriticalPath.Step step : steps) {
            terminal.field(label, step.label() + ", " + Units.time(step.millis()) + ": " + step.reason());
            label = "";
        }
        if (steps.size() < path.steps().size()) {
            terminal.field("", path.describeRest(steps));
        }
        terminal.line();
        terminal.paragraph(Style.PLAIN, explanation.verdict());
        int number = 0;
        for (Finding finding : explanation.findings()) {
            terminal.line();
            terminal.paragraph(Style.BOLD, ++number + ". " + finding.title());
            print(finding, trialCommand, terminal);
        }
    }

    private static void print(Finding finding, Function<Finding, String> trialCommand, Terminal terminal) {
        terminal.field(Style.PLAIN.of("   Evidence"), finding.evidence());
        String settings =
                finding.settings().stream().map(setting -> " " + setting).collect(Collectors.joining());
        if (!finding.advice().isEmpty()) {
            terminal.field(Style.PLAIN.of("   Try"), finding.advice() + settings);
        }
        Finding.Trial trial = finding.trial();
        if (trial != null) {
            terminal.field((trial.helps() ? Style.GOOD : Style.CAUTION).of("   Result"), trial.text());
        } else if (!settings.isEmpty()) {
            // Not wrapped, so that it can be pasted.
            terminal.line("   Measure  " + trialCommand.apply(finding));
        }
    }

    static void print(List<Story.Chapter> story, Terminal terminal) {
        for (Story.Chapter chapter : story) {
            terminal.line();
            terminal.paragraph(Style.BOLD, chapter.title());
            int width = chapter.lines().stream()
                    .mapToInt(line -> when(line).length())
                    .max()
                    .orElse(0);
            for (Story.Line line : chapter.lines()) {
                terminal.line(
                        Style.FAINT.of(" ".repeat(width - when(line).length()) + when(line) + "  "),
                        Style.PLAIN.of(line.text()));
            }
        }
    }

    private static String when(Story.Line line) {
        String to = Units.plain(line.to() / 1000.0, 3) + " s";
        return line.from() == line.to() ? to : Units.plain(line.from() / 1000.0, 3) + " to " + to;
    }
}
