package loiter.eventlog.infer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import loiter.metrics.Units;

/** Tells a slow host from a slow partition: a host is slow if like tasks keep taking longer there than elsewhere. */
final class HostSpeeds {
    private static final int LEAST_TASKS = 3;
    private static final double LEAST_MILLIS = 50;
    private static final double LEAST_FACTOR = 1.2;
    private static final double STANDARD_ERRORS = 3;

    /** The logarithm of a task's time over that expected of it. */
    private record Ratio(double log, double expected) {}

    private HostSpeeds() {}

    /** Marks the samples, and returns the slowness of each host that stands out. */
    static Map<String, Double> separate(List<StageSamples> runs, Notes notes) {
        Map<String, Double> slowness = estimate(runs);
        if (!slowness.isEmpty()) {
            // A slow host bent the trend that it was measured against. Now its tasks have been put right.
            slowness = estimate(runs);
        }
        int others = slowness.size() - 1;
        slowness.entrySet().stream()
                .max(Comparator.comparingDouble(host -> Math.abs(StrictMath.log(host.getValue()))))
                .ifPresent(most -> notes.inferred.add("tasks take " + Units.ratio(most.getValue()) + " as long on "
                        + most.getKey()
                        + (others == 0
                                ? ""
                                : ", and the speed of " + Units.count(others, "other host") + " stands out too")));
        return slowness;
    }

    private static Map<String, Double> estimate(List<StageSamples> runs) {
        List<Map<String, List<Ratio>>> byStage =
                runs.stream().map(HostSpeeds::ratios).toList();
        Map<String, List<Ratio>> overall = new TreeMap<>();
        byStage.forEach(ratios -> ratios.forEach((host, own) ->
                overall.computeIfAbsent(host, name -> new ArrayList<>()).addAll(own)));
        Map<String, Double> slowness = outstanding(overall, Map.of());
        for (int i = 0; i < runs.size(); i++) {
            StageSamples run = runs.get(i);
            run.slowness.clear();
            run.slowness.putAll(outstanding(byStage.get(i), slowness));
            for (Sample sample : run.samples) {
                sample.slowness = run.slowness.getOrDefault(sample.host, slowness.getOrDefault(sample.host, 1.0));
            }
        }
        return slowness;
    }

    private static Map<String, List<Ratio>> ratios(StageSamples run) {
        Map<String, List<Ratio>> ratios = new TreeMap<>();
        run.finished().stream()
                .collect(Collectors.groupingBy(HostSpeeds::kind, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> compare(alike, ratios));
        return ratios;
    }

    /** The hosts whose slowness is clearly not what was expected, which is 1 unless given. */
    private static Map<String, Double> outstanding(Map<String, List<Ratio>> ratios, Map<String, Double> expected) {
        Map<String, Double> slowness = new TreeMap<>();
        double usual = Stats.median(ratios.values(), own -> Stats.deviation(own, Ratio::log));
        ratios.forEach((host, own) -> {
            double log = Stats.weightedMedian(own, Ratio::log, Ratio::expected);
            double surprise = Math.abs(log - StrictMath.log(expected.getOrDefault(host, 1.0)));
            double deviation = Math.max(usual, Stats.deviation(own, Ratio::log));
            double error = Stats.errorOfMedian(deviation, independent(own));
            if (independent(own) >= LEAST_TASKS
                    && surprise > Math.max(StrictMath.log(LEAST_FACTOR), STANDARD_ERRORS * error)) {
                slowness.put(host, Math.max(0.01, Math.rint(100 * StrictMath.exp(log)) / 100));
            }
        });
        return slowness;
    }

    private static int kind(Sample sample) {
        return (sample.isRemote() ? 1 : 0)
                + (sample.firstWave ? 2 : 0)
                + (sample.cold ? 4 : 0)
                + (sample.readsCache ? 8 : 0);
    }

    private static void compare(List<Sample> alike, Map<String, List<Ratio>> ratios) {
        if (alike.size() <= LEAST_TASKS || alike.stream().allMatch(sample -> sample.host.equals(alike.get(0).host))) {
            return;
        }
        Trend trend = Trend.of(alike, sample -> sample.running() / sample.slowness);
        for (Sample sample : alike) {
            double expected = trend.expected(sample);
            if (expected >= LEAST_MILLIS) {
                ratios.computeIfAbsent(sample.host, host -> new ArrayList<>())
                        .add(new Ratio(StrictMath.log(Math.max(1, sample.running()) / expected), expected));
            }
        }
    }

    /** How many equal tasks these are worth, since a few long ones can outweigh all the rest. */
    private static int independent(List<Ratio> ratios) {
        double sum = ratios.stream().mapToDouble(Ratio::expected).sum();
        double squares = ratios.stream()
                .mapToDouble(ratio -> ratio.expected() * ratio.expected())
                .sum();
        return (int) Math.round(sum * sum / squares);
    }
}
