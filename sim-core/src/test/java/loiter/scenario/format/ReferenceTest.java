package loiter.scenario.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Keeps the JSON Schema and the reference in {@code docs/} in step with the format. */
class ReferenceTest {
    private static final Path SCHEMA = Path.of("../docs/scenario.schema.json");
    private static final Path REFERENCE = Path.of("../docs/scenarios.md");

    private final JsonMapper json = new JsonMapper();
    private final JsonNode schema = json.readTree(ScenarioFormat.jsonSchema());

    @Test
    void theSchemaFileIsCurrent() throws IOException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        String current = json.writer().with(layout).writeValueAsString(schema) + "\n";
        if (Boolean.getBoolean("loiter.update")) {
            Files.writeString(SCHEMA, current);
        }
        assertThat(Files.readString(SCHEMA))
                .withFailMessage("%s is out of date; run this test with -Dloiter.update=true", SCHEMA)
                .isEqualToNormalizingNewlines(current);
    }

    @Test
    void theReferenceNamesEveryKey() throws IOException {
        String reference = Files.readString(REFERENCE);
        List<String> keys = schema.findValues("properties").stream()
                .flatMap(ReferenceTest::keys)
                .distinct()
                .toList();
        assertThat(keys).contains("hostsPerRack", "p95", "spark.locality.wait");
        assertThat(keys.stream()
                        .filter(key ->
                                !reference.matches("(?s).*[`{ ]\\Q" + key.replaceFirst("^spark\\.", "") + "\\E[`:].*")))
                .isEmpty();
    }

    private static Stream<String> keys(JsonNode properties) {
        return Stream.concat(
                properties.propertyNames().stream(),
                properties.findValues("properties").stream().flatMap(ReferenceTest::keys));
    }
}
