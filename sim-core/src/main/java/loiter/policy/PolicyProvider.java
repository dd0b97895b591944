package loiter.policy;

import java.util.Map;
import loiter.conf.SparkConf;

/** Makes a policy known by name. Implementations are found through {@link java.util.ServiceLoader}. */
public interface PolicyProvider {
    String name();

    /** One line for {@code loiter policies}. */
    String description();

    /** Each parameter's name and default. */
    default Map<String, String> parameters() {
        return Map.of();
    }

    /** Makes a fresh policy. Every parameter has a value: the scenario's, or else its default. */
    Policy create(Map<String, String> parameters, SparkConf spark);
}
