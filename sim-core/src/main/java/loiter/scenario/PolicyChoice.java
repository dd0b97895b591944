package loiter.scenario;

import java.util.Map;

/** A scheduling policy by name, with its parameters as they were typed. */
public record PolicyChoice(String name, Map<String, String> parameters) {
    public static final PolicyChoice DELAY = named("delay");

    public static PolicyChoice named(String name) {
        return new PolicyChoice(name, Map.of());
    }
}
