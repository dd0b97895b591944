package loiter.scenario.format;

import java.util.List;
import java.util.Map;
import loiter.scenario.Problem;
import loiter.scenario.Scenario;

/**
 * A scenario that has no problems, with what a user should still be told.
 *
 * @param ignoredKeys the Spark keys that Loiter does not model, in order
 * @param idle the paths of values that change nothing, each with the reason
 */
public record Checked(Scenario scenario, List<Problem> warnings, List<String> ignoredKeys, Map<String, String> idle) {}
