package loiter.scenario.format;

import java.util.Collections;
import java.util.Map;
import loiter.conf.InvalidValueException;
import loiter.scenario.PolicyChoice;
import loiter.scenario.schema.JsonSchema;
import loiter.scenario.schema.Named;
import loiter.scenario.schema.Type;
import loiter.scenario.schema.Types;
import loiter.scenario.schema.Value;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** The value of {@code policy}: a name, or a mapping with the name and parameters that only the policy can judge. */
final class PolicyFormat implements Type<PolicyChoice> {
    private static final String NAME = "name";

    private final Type<Map<String, String>> entries = new Named<>(Types.TEXT, true);

    @Override
    public PolicyChoice read(Value value) {
        if (value.node() instanceof Node.Scalar) {
            return PolicyChoice.named(Types.TEXT.read(value));
        }
        Map<String, String> parameters = entries.read(value);
        String name = parameters.remove(NAME);
        if (name == null) {
            throw new InvalidValueException("needs 'name'");
        }
        return new PolicyChoice(name, Collections.unmodifiableMap(parameters));
    }

    @Override
    public Node write(PolicyChoice policy) {
        Node name = Types.TEXT.write(policy.name());
        return policy.parameters().isEmpty()
                ? name
                : entries.merge(Node.Mapping.of(NAME, name), entries.write(policy.parameters()));
    }

    /** One policy's parameters mean nothing to another. */
    @Override
    public Node merge(Node base, Node own) {
        Node.Mapping under = asMapping(base);
        Node.Mapping over = asMapping(own);
        boolean isAnother = over.get(NAME) instanceof Node.Scalar name
                && !(under.get(NAME) instanceof Node.Scalar old && old.text().equals(name.text()));
        return isAnother || own instanceof Node.Sequence ? own : entries.merge(under, over);
    }

    @Override
    public Node replace(@Nullable Node current, String path, Node value) {
        Node policy = current == null ? write(PolicyChoice.DELAY) : current;
        if (!path.isEmpty()) {
            return merge(policy, Node.Mapping.of(path, value));
        }
        return value instanceof Node.Scalar ? merge(policy, value) : value;
    }

    private static Node.Mapping asMapping(Node policy) {
        return policy instanceof Node.Mapping mapping ? mapping : Node.Mapping.of(NAME, policy);
    }

    @Override
    public JsonSchema jsonSchema() {
        return JsonSchema.nullOr("string", "object").property("name", JsonSchema.of("string"));
    }
}
