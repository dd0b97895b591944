package loiter.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds policies by name: the built-in ones, and those that the thread's context class loader provides. */
public final class Policies {
    private Policies() {}

    public static List<PolicyProvider> all() {
        List<PolicyProvider> providers = new ArrayList<>();
        ServiceLoader.load(PolicyProvider.class).forEach(providers::add);
        return providers;
    }

    public static List<String> names() {
        return all().stream().map(PolicyProvider::name).toList();
    }

    public static Optional<PolicyProvider> named(String name) {
        return all().stream().filter(provider -> provider.name().equals(name)).findFirst();
    }
}
