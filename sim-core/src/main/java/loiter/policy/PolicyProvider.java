package loiter.policy;

import java.util.List;

/** Makes a policy known by name. Those in users' jars are found through {@link java.util.ServiceLoader}. */
public interface PolicyProvider {
    String name();

    /** One line for {@code loiter policies}. */
    String description();

    default List<Parameter<?>> parameters() {
        return List.of();
    }

    /** Whether the policy reads {@code spark.locality.wait} and its kin. If not, users cannot set them in vain. */
    default boolean usesLocalityWaits() {
        return false;
    }

    /**
     * Makes a fresh policy. Runs on several threads call this at once.
     *
     * @throws IllegalArgumentException to refuse the parameters, with a message for the user
     */
    Policy create(Settings settings);
}
