package loiter.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import loiter.conf.Key;
import loiter.conf.SparkKeys;
import loiter.experiment.Basis;
import loiter.input.Input;
import loiter.scenario.Scenario;
import tools.jackson.core.JsonGenerator;

/**
 * What it takes to make a report again.
 *
 * @param command quoted for a shell
 */
public record Origin(String command, String version, List<Source> sources) {
    private static final int LONGEST_YAML = 300_000;

    /** An input, with the text of {@link Input#toYaml}. */
    public record Source(Input input, String yaml) {
        public Source(Input input) {
            this(input, Basis.standalone(input));
        }
    }

    Scenario scenario() {
        return sources.get(0).input().scenario();
    }

    void write(JsonGenerator json, String seeds) {
        json.writeObjectPropertyStart("provenance");
        json.writeStringProperty("command", command);
        json.writeStringProperty("seeds", seeds);
        json.writeStringProperty("version", version);
        Data.objects(json, "inputs", sources, source -> {
            Scenario scenario = source.input().scenario();
            json.writeStringProperty("name", scenario.name());
            json.writeStringProperty(
                    "yaml", source.yaml().length() <= LONGEST_YAML / sources.size() ? source.yaml() : "");
            Data.objects(json, "settings", settings(scenario), setting -> {
                json.writeStringProperty("key", setting.key());
                json.writeStringProperty("value", setting.value());
                json.writeBooleanProperty("isDefault", setting.isDefault());
            });
        });
        json.writeEndObject();
    }

    private record Resolved(String key, String value, boolean isDefault) {}

    /** Every setting that Loiter models, those that were set first. Applications that differ have their values listed. */
    private static List<Resolved> settings(Scenario scenario) {
        List<Resolved> settings = new ArrayList<>(List.of(
                new Resolved("sparkVersion", scenario.sparkVersion().toString(), false),
                new Resolved("cluster.manager", Data.word(scenario.cluster().manager()), false),
                new Resolved("policy", scenario.policy().name(), false)));
        for (Key<?> key : SparkKeys.all()) {
            Set<String> values = new LinkedHashSet<>();
            scenario.apps().forEach(app -> values.add(app.spark().spelled(key)));
            boolean isSet = scenario.apps().stream().anyMatch(app -> app.spark().isSet(key));
            if (isSet || !values.equals(Set.of(""))) {
                settings.add(new Resolved(key.name(), String.join(" or ", values), !isSet));
            }
        }
        settings.sort(Comparator.comparing(Resolved::isDefault));
        return settings;
    }
}
