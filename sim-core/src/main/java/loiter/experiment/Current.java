package loiter.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import loiter.conf.Key;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.scenario.App;
import loiter.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/** What an input is set to already. */
final class Current {

    private Current() {}

    static boolean isWait(@Nullable Key<?> key) {
        return key != null && (SparkKeys.LEVEL_WAITS.contains(key) || key.equals(SparkKeys.LOCALITY_WAIT));
    }

    /** The value of a Spark key or the policy, or nothing where there is no short way to say it. */
    static String value(Scenario scenario, String name) {
        Key<?> key = SparkKeys.named(name);
        if (key == null) {
            return name.equals("policy") ? scenario.policy().name() : "";
        }
        List<String> values = scenario.apps().stream()
                .map(app -> value(app.spark(), key))
                .distinct()
                .toList();
        return values.size() == 1 ? values.get(0) : "";
    }

    private static String value(SparkConf conf, Key<?> key) {
        Object value = conf.get(key);
        if (value instanceof Long millis && isWait(key)) {
            return SparkKeys.LOCALITY_WAIT.spell(millis);
        }
        String fallback =
                value instanceof Boolean || value instanceof Integer || value instanceof Enum ? value.toString() : "";
        return conf.values().getOrDefault(key.name(), fallback);
    }

    /** Whether two scenarios differ at most in how Spark's settings are spelled, or in defaults that are spelled out. */
    static boolean isSame(Scenario a, Scenario b) {
        return meaning(a).equals(meaning(b));
    }

    private static List<Object> meaning(Scenario scenario) {
        List<Object> parts = new ArrayList<>(List.of(scenario.sparkVersion(), scenario.policy(), scenario.model()));
        for (App app : scenario.apps()) {
            SparkKeys.all().forEach(key -> parts.add(app.spark().get(key)));
            parts.add(new App(
                    app.name(), app.at(), SparkConf.defaults(scenario.sparkVersion()), app.pools(), app.jobs()));
        }
        Collections.addAll(parts, scenario.cluster(), scenario.events(), scenario.rdds(), scenario.datasets());
        return parts;
    }
}
