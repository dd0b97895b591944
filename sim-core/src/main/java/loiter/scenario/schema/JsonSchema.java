package loiter.scenario.schema;

import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A JSON Schema in the making. Each rule is added to this one, which is returned. */
public final class JsonSchema {
    private final ObjectNode rules = JsonNodeFactory.instance.objectNode();

    private JsonSchema() {}

    public static JsonSchema anything() {
        return new JsonSchema();
    }

    /** A value of one of JSON's types, such as {@code string}. */
    public static JsonSchema of(String type) {
        JsonSchema schema = anything();
        schema.rules.put("type", type);
        return schema;
    }

    /** A value of any of these types, or null, with which a scenario removes its base's. */
    public static JsonSchema nullOr(String... types) {
        JsonSchema schema = anything();
        ArrayNode allowed = schema.rules.putArray("type");
        List.of(types).forEach(allowed::add);
        allowed.add("null");
        return schema;
    }

    public static JsonSchema either(JsonSchema one, JsonSchema other) {
        JsonSchema schema = anything();
        schema.rules.putArray("anyOf").add(one.rules).add(other.rules);
        return schema;
    }

    static JsonSchema oneOf(List<String> words) {
        JsonSchema schema = anything();
        words.forEach(schema.rules.putArray("enum")::add);
        return schema;
    }

    static JsonSchema described(String description, JsonSchema plain) {
        JsonSchema schema = anything();
        schema.rules.put("description", description).setAll(plain.rules);
        return schema;
    }

    JsonSchema between(long min, long max) {
        rules.put("minimum", min).put("maximum", max);
        return this;
    }

    JsonSchema items(JsonSchema item) {
        rules.set("items", item.rules);
        return this;
    }

    public JsonSchema property(String name, JsonSchema value) {
        rules.withObjectProperty("properties").set(name, value.rules);
        return this;
    }

    public JsonSchema namesMatch(String pattern) {
        rules.putObject("propertyNames").put("pattern", pattern);
        return this;
    }

    JsonSchema otherProperties(JsonSchema value) {
        rules.set("additionalProperties", value.rules);
        return this;
    }

    JsonSchema otherNamesMatch(String pattern) {
        rules.putObject("patternProperties").putObject(pattern);
        rules.put("additionalProperties", false);
        return this;
    }

    /** The text of a file that holds this schema. */
    public String document(String title) {
        return rules.objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", title)
                .setAll(rules)
                .toString();
    }
}
