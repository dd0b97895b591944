package loiter.scenario.schema;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.conf.InvalidValueException;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import loiter.scenario.Quantity;
import loiter.scenario.Spelling;
import loiter.scenario.yaml.Node;

/** What one pass over a tree has found so far, and the names that its parts declare for each other. */
public final class Reading {
    private static final int QUANTITIES_KEPT = 1 << 16;

    private final List<Problem> problems;
    private final List<Problem> warnings = new ArrayList<>();
    private final Map<String, String> idle = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> namesByKind = new HashMap<>();
    private final Set<String> unreadableKinds = new HashSet<>();
    private final Map<Quantity, Map<String, BigDecimal>> quantities = new EnumMap<>(Quantity.class);

    /** Starts with the problems that were found before the tree was whole. */
    public Reading(List<Problem> earlier) {
        problems = new ArrayList<>(earlier);
    }

    public Value root(Node node) {
        return new Value(this, null, "", node);
    }

    public List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    /** The keys whose values change nothing, each with the reason. */
    public Map<String, String> idle() {
        return Collections.unmodifiableMap(idle);
    }

    public int problemCount() {
        return problems.size();
    }

    /** Throws the problems, if there are any, in the order of their lines. */
    public void finish() {
        if (!problems.isEmpty()) {
            throw new InputException(sortedProblems());
        }
    }

    /** Declares a host, a job or the like, and says whether it is the first of that name. */
    public boolean declare(String kind, String name) {
        return names(kind).putIfAbsent(name, name) == null;
    }

    /** Says that not all names of a kind could be read, so that no use of one is blamed for it. */
    public void giveUpOn(String kind) {
        unreadableKinds.add(kind);
    }

    /** The declared name that equals this one, so that a million uses of a name share one string. */
    public String resolve(String kind, String name) {
        Map<String, String> names = names(kind);
        String declared = names.get(name);
        if (declared == null && !unreadableKinds.contains(kind)) {
            throw new InvalidValueException(
                    "there is no " + kind + " '" + name + "'" + Spelling.suggestion(name, names.keySet()));
        }
        return declared == null ? name : declared;
    }

    /** A long list of times or sizes repeats few texts, so each is parsed once. */
    BigDecimal parse(Quantity quantity, String text) {
        Map<String, BigDecimal> parsed = quantities.computeIfAbsent(quantity, first -> new HashMap<>());
        if (parsed.size() == QUANTITIES_KEPT) {
            parsed.clear();
        }
        return parsed.computeIfAbsent(text, quantity::parse);
    }

    private Map<String, String> names(String kind) {
        return namesByKind.computeIfAbsent(kind, unused -> new LinkedHashMap<>());
    }

    void add(Problem problem) {
        problems.add(problem);
        if (problems.size() >= Limits.PROBLEMS) {
            List<Problem> all = sortedProblems();
            all.add(new Problem(problem.file(), "stopped after " + Limits.PROBLEMS + " problems"));
            throw new InputException(all);
        }
    }

    void warn(Problem warning) {
        if (warnings.size() < Limits.PROBLEMS) {
            warnings.add(warning);
        }
    }

    void markIdle(String key, String reason) {
        idle.put(key, reason);
    }

    private List<Problem> sortedProblems() {
        List<Problem> sorted = new ArrayList<>(new LinkedHashSet<>(problems));
        sorted.sort(Comparator.comparing(Problem::file).thenComparingInt(Problem::line));
        return sorted;
    }
}
