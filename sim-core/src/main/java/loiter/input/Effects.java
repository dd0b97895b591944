package loiter.input;

import java.util.ArrayList;
import java.util.List;
import loiter.scenario.Problem;
import loiter.scenario.format.Checked;

/** Judges whether settings can change anything in the scenario that they led to. */
final class Effects {
    private final Checked checked;

    Effects(Checked checked) {
        this.checked = checked;
    }

    List<Problem> ineffective(List<Setting> settings) {
        List<Problem> problems = new ArrayList<>();
        for (Setting setting : settings) {
            String reason = checked.idle().get(setting.key());
            if (reason != null && !setting.isFromFile()) {
                problems.add(new Problem(setting.source(), 0, setting.key(), "has no effect: " + reason));
            }
        }
        return problems;
    }
}
