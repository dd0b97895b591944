package loiter.cli;

import java.util.List;
import loiter.cli.terminal.Style;
import loiter.cli.terminal.Terminal;
import loiter.experiment.Basis;

/** What an answer from an event log rests on. It opens the answer, unless there are failed jobs to mention first. */
final class BasisView {
    private BasisView() {}

    static void print(Basis basis, Terminal terminal) {
        terminal.paragraph(Style.BOLD, basis.headline());
        phrases("Measured", basis.measured(), terminal);
        phrases("Inferred", basis.inferred(), terminal);
        phrases("Assumed", basis.assumed(), terminal);
        terminal.line();
    }

    private static void phrases(String label, List<String> phrases, Terminal terminal) {
        for (int i = 0; i < phrases.size(); i++) {
            terminal.field(i == 0 ? label : "", phrases.get(i));
        }
    }
}
