package loiter.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import loiter.policy.PolicyProvider;
import loiter.registry.Policies;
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
            StringJoiner parameters = new StringJoiner(", ", " {", "}").setEmptyValue("");
            policy.parameters().forEach(parameter -> parameters.add(parameter.name() + ": " + parameter.byDefault()));
            descriptions.put(policy.name(), policy.description() + parameters);
        }
        invocation.out().definitions(descriptions);
    }
}
