package loiter.input;

import java.util.List;
import java.util.Objects;
import loiter.conf.InvalidValueException;
import loiter.policy.PolicyProvider;
import loiter.registry.PolicySettings;
import loiter.scenario.InputException;
import loiter.scenario.Problem;
import loiter.scenario.Scenario;
import loiter.scenario.yaml.Node;

/** Holds a scenario's {@code policy} against the policies that there are. The format has judged only its shape. */
final class PolicyCheck {
    private static final String KEY = "policy";
    private static final String NAME = "name";

    private PolicyCheck() {}

    /** Adds what is wrong with the policy's name, or else with each of its parameters. */
    static void checkWords(Node.Mapping root, List<Problem> problems) {
        Node policy = root.get(KEY);
        if (!((policy instanceof Node.Mapping ? policy.get(NAME) : policy) instanceof Node.Scalar name)) {
            return;
        }
        PolicyProvider provider;
        try {
            provider = PolicySettings.provider(name.text());
        } catch (InvalidValueException e) {
            problems.add(name.place().problem(KEY, e.reason()));
            return;
        }
        Node.Mapping.orEmpty(policy, name.place()).without(NAME).entries().forEach((parameter, value) -> {
            try {
                if (value instanceof Node.Scalar typed) {
                    PolicySettings.check(provider, parameter, typed.text());
                }
            } catch (InvalidValueException e) {
                problems.add(value.place().problem(KEY + "." + parameter, e.reason()));
            }
        });
    }

    /** Lets the policy itself refuse the values that it was given. */
    static void checkValues(Node.Mapping root, Scenario scenario) {
        try {
            if (!scenario.policy().parameters().isEmpty()) {
                new PolicySettings(scenario.policy(), scenario.apps().get(0).spark()).create();
            }
        } catch (InvalidValueException e) {
            throw new InputException(
                    Objects.requireNonNull(root.get(KEY)).place().problem(KEY, e.reason()));
        }
    }
}
