package loiter.policy.builtin;

import java.util.List;
import loiter.policy.Parameter;
import loiter.policy.Policy;
import loiter.policy.PolicyProvider;
import loiter.policy.Settings;

/** A policy that comes with Loiter. Only the class of the one that runs is ever loaded. */
public record BuiltIn(String name, String description) implements PolicyProvider {
    private static final List<BuiltIn> ALL = List.of(
            new BuiltIn("delay", "Spark's own delay scheduling, set by spark.locality.wait"),
            new BuiltIn("no-delay", "The first job in order takes each slot, wherever it is"),
            new BuiltIn("skip-count", "Delay scheduling as published: a job passes up a number of slots"),
            new BuiltIn("matchmaking", "A host gets a remote task once it has twice found no local one"),
            new BuiltIn("min-cost", "After Quincy: the cheapest matching of tasks to slots or to waiting"),
            new BuiltIn("shortest-first", "The job with the least work left goes first, with Spark's waits"),
            new BuiltIn("critical-path", "The stage with the longest path ahead goes first, with Spark's waits"),
            new BuiltIn("adaptive", "Learns whether a local slot is worth its wait, and puts short jobs first"));

    public static List<BuiltIn> all() {
        return ALL;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return switch (name) {
            case "skip-count" -> SkipCount.PARAMETERS;
            case "min-cost" -> MinCost.PARAMETERS;
            default -> List.of();
        };
    }

    @Override
    public boolean usesLocalityWaits() {
        return name.equals("delay") || name.equals("shortest-first") || name.equals("critical-path");
    }

    @Override
    public Policy create(Settings settings) {
        return switch (name) {
            case "delay" -> new Delay(settings.spark());
            case "no-delay" -> new NoDelay();
            case "skip-count" -> new SkipCount(settings);
            case "matchmaking" -> new Matchmaking();
            case "min-cost" -> new MinCost(settings);
            case "shortest-first" -> new OrderedDelay(new ShortestFirst(), settings.spark());
            case "critical-path" -> new OrderedDelay(new CriticalPathFirst(), settings.spark());
            case "adaptive" -> new Adaptive();
            default -> throw new IllegalStateException("no policy " + name);
        };
    }
}
