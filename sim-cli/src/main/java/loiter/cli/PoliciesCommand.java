package loiter.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import loiter.policy.Policies;
import loiter.policy.PolicyProvider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "policies",
        description = "List the scheduling policies, with their parameters and defaults.",
        footer = {"%nExample:", "  loiter policies --jars my-policy.jar"})
final class PoliciesCommand extends Subcommand {
    @Mixin
    JarsOption jars = new JarsOption();

    @Override
    void run(Invocation invocation) {
        jars.load();
        Map<String, String> descriptions = new LinkedHashMap<>();
        for (PolicyProvider policy : Policies.all()) {
            Map<String, String> parameters = new TreeMap<>(policy.parameters());
            descriptions.put(
                    policy.name(),
                    policy.description()
                            + (parameters.isEmpty()
                                    ? ""
                                    : " " + parameters.toString().replace("=", ": ")));
        }
        invocation.out().definitions(descriptions);
    }
}
