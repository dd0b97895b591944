package loiter.scenario.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Orders names so that each comes after those that it depends on, without recursion, as chains can be long. */
final class Ancestry {
    private Ancestry() {}

    /**
     * The keys, parents first. Parents that are not keys are passed over.
     *
     * @param onCycle gets the names on each cycle, with the first once more at the end
     */
    static List<String> parentsFirst(Map<String, List<String>> parents, Consumer<List<String>> onCycle) {
        Set<String> done = new LinkedHashSet<>();
        Map<String, Iterator<String>> open = new HashMap<>();
        List<String> trail = new ArrayList<>();
        for (Map.Entry<String, List<String>> start : parents.entrySet()) {
            if (!done.contains(start.getKey())) {
                open.put(start.getKey(), start.getValue().iterator());
                trail.add(start.getKey());
            }
            while (!trail.isEmpty()) {
                String name = trail.get(trail.size() - 1);
                Iterator<String> rest = Objects.requireNonNull(open.get(name));
                if (!rest.hasNext()) {
                    open.remove(name);
                    done.add(trail.remove(trail.size() - 1));
                    continue;
                }
                String parent = rest.next();
                List<String> grandparents = parents.get(parent);
                if (open.containsKey(parent)) {
                    List<String> cycle = new ArrayList<>(trail.subList(trail.lastIndexOf(parent), trail.size()));
                    cycle.add(parent);
                    onCycle.accept(cycle);
                } else if (grandparents != null && !done.contains(parent)) {
                    open.put(parent, grandparents.iterator());
                    trail.add(parent);
                }
            }
        }
        return List.copyOf(done);
    }
}
