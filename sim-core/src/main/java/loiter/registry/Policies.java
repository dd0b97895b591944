package loiter.registry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import loiter.policy.PolicyProvider;
import loiter.policy.builtin.BuiltIn;
import loiter.scenario.InputException;
import org.jspecify.annotations.Nullable;

/** Finds policies by name: the built-in ones, and those that the thread's context class loader provides. */
public final class Policies {
    private static final String OPTION = "--jars";

    /** Spares each run of a sweep a search of the class path. */
    private static volatile @Nullable Search lastSearch;

    private record Search(@Nullable ClassLoader loader, Map<String, PolicyProvider> byName) {}

    private Policies() {}

    /**
     * The built-in policies, and then the others.
     *
     * @throws InputException if one cannot be loaded, or two have the same name
     */
    public static List<PolicyProvider> all() {
        return List.copyOf(search().byName().values());
    }

    public static List<String> names() {
        return List.copyOf(search().byName().keySet());
    }

    public static Optional<PolicyProvider> named(String name) {
        for (BuiltIn policy : BuiltIn.all()) {
            if (policy.name().equals(name)) {
                return Optional.of(policy);
            }
        }
        Search last = lastSearch;
        boolean isKnown = last != null
                && Objects.equals(last.loader(), Thread.currentThread().getContextClassLoader())
                && last.byName().containsKey(name);
        return Optional.ofNullable(
                (last != null && isKnown ? last : search()).byName().get(name));
    }

    private static Search search() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Map<String, PolicyProvider> byName = new LinkedHashMap<>();
        BuiltIn.all().forEach(policy -> byName.put(policy.name(), policy));
        try {
            ServiceLoader.load(PolicyProvider.class, loader).forEach(policy -> add(policy, byName));
        } catch (ServiceConfigurationError | LinkageError e) {
            String cause = e.getCause() == null ? "" : ": " + e.getCause();
            throw new InputException(OPTION, "cannot load a policy: " + e.getMessage() + cause);
        }
        Search search = new Search(loader, byName);
        lastSearch = search;
        return search;
    }

    private static void add(PolicyProvider policy, Map<String, PolicyProvider> byName) {
        String name = String.valueOf(policy.name());
        if (!name.matches("\\w[\\w.-]*") || name.equals("null") || name.equals("free-remote")) {
            throw new InputException(OPTION, origin(policy) + " may not name a policy '" + name + "'");
        }
        PolicyProvider other = byName.putIfAbsent(name, policy);
        if (other != null) {
            throw new InputException(
                    OPTION, "two policies are named '" + name + "': " + origin(other) + " and " + origin(policy));
        }
    }

    private static String origin(PolicyProvider policy) {
        return policy instanceof BuiltIn ? "Loiter's own" : policy.getClass().getName();
    }
}
