package loiter.eventlog.infer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import loiter.engine.Time;
import loiter.metrics.Units;
import loiter.scenario.Distribution;

/**
 * Separates the time that tasks lose to a new executor, and to an executor that is new to their stage, from their own
 * work. Those costs follow the slots when a cluster is resized, and the work follows the partitions.
 */
final class WarmUp {
    private static final int LEAST_TASKS = 3;
    private static final double STANDARD_ERRORS = 2;

    /** A cost may take this share of a quick task's time at most, so that no work comes out below nothing. */
    private static final double MOST = 0.9;

    private static final double QUICK = 0.25;

    /** A loss in running of more than this many times that in set-up is the partition's, not the executor's. */
    private static final double MOST_FOR_SET_UP = 3;

    /** What a stage's first wave lost beyond its set-up, outright and as a share of its time. */
    private record Loss(double millis, double share) {}

    /** What one of an executor's first tasks lost in its set-up, and while it ran. */
    private record Start(double setUp, double running) {}

    private final List<StageSamples> runs;

    /** What a task's set-up takes once everything is warm. */
    private final double warmSetUp;

    private WarmUp(List<StageSamples> runs) {
        this.runs = runs;
        List<Sample> warm = runs.stream()
                .flatMap(run -> run.finished().stream())
                .filter(sample -> !sample.cold)
                .toList();
        this.warmSetUp = Stats.quantile(warm, Sample::setUp, QUICK);
    }

    /** Takes both costs out of the samples, and returns that of each of these executors. */
    static Distribution separate(List<StageSamples> runs, List<String> executors, Notes notes) {
        WarmUp warmUp = new WarmUp(runs);
        Map<String, Double> costs = warmUp.separateExecutors();
        warmUp.separateFirstWaves();
        double usual = Math.rint(Stats.median(costs.values(), cost -> cost));
        double wave =
                runs.stream().mapToDouble(run -> run.firstWaveMillis).max().orElse(0);
        List<String> found = new ArrayList<>();
        if (usual > 0) {
            found.add("of about " + Units.time(usual) + " for a new executor");
        }
        if (wave > 0) {
            found.add("of up to " + Units.time(wave) + " for a stage's first wave");
        }
        if (!found.isEmpty()) {
            notes.inferred.add("warm-up " + String.join(", and ", found));
        }
        return Rdds.compact(executors.stream()
                .mapToDouble(id -> costs.getOrDefault(id, usual) * Time.MILLISECOND)
                .toArray());
    }

    /** An executor's set-up is measured. What its first tasks lose while they run shows beside those of others. */
    private Map<String, Double> separateExecutors() {
        Map<String, List<Start>> starts = new TreeMap<>();
        for (StageSamples run : runs) {
            List<Sample> finished = run.finished();
            List<Sample> warm =
                    finished.stream().filter(s -> s.firstWave && !s.cold).toList();
            List<Sample> cold = finished.stream()
                    .filter(s -> s.cold && s.executorAge < Slots.IDLE_MILLIS)
                    .toList();
            boolean hasWarm = warm.size() >= LEAST_TASKS;
            Trend trend = Trend.of(hasWarm ? warm : cold, sample -> sample.running() / sample.slowness);
            ToDoubleFunction<Sample> excess = sample -> sample.running() - trend.expected(sample) * sample.slowness;
            double quick = hasWarm ? 0 : Stats.quantile(cold, excess, 0);
            for (Sample sample : cold) {
                starts.computeIfAbsent(sample.task.executor(), id -> new ArrayList<>())
                        .add(new Start(sample.setUp() - warmSetUp, excess.applyAsDouble(sample) - quick));
            }
        }
        Map<String, Double> costs = new TreeMap<>();
        starts.forEach((id, own) -> {
            double setUp = Math.max(0, Stats.median(own, Start::setUp));
            double running = Math.max(0, Stats.quantile(own, Start::running, 0));
            costs.put(id, Math.rint(setUp + (running > MOST_FOR_SET_UP * setUp ? 0 : running)));
        });
        for (StageSamples run : runs) {
            run.samples.forEach(s ->
                    s.warmUpMillis += Math.max(0, costs.getOrDefault(s.task.executor(), 0.0) - s.executorAge));
        }
        return costs;
    }

    private void separateFirstWaves() {
        List<Loss> losses = new ArrayList<>();
        List<StageSamples> singleWaves = new ArrayList<>();
        for (StageSamples run : runs) {
            if (!compareWaves(run, losses) && run.samples.size() > 1) {
                singleWaves.add(run);
            }
        }
        // A stage that ran in one wave shows only its set-up, so the rest is taken to be as in the other stages.
        double usualMillis = Stats.median(losses, Loss::millis);
        double usualShare = Stats.median(losses, Loss::share);
        for (StageSamples run : singleWaves) {
            List<Sample> first = run.finished();
            double hidden = Math.min(usualMillis, usualShare * Stats.median(first, WarmUp::left));
            charge(run, first, extraSetUp(first, warmSetUp) + hidden);
        }
    }

    private boolean compareWaves(StageSamples run, List<Loss> losses) {
        List<Sample> finished = run.finished();
        boolean remote = finished.stream().filter(Sample::isRemote).count() * 4 > finished.size() * 3L;
        List<Sample> alike =
                finished.stream().filter(s -> s.isRemote() == remote).toList();
        List<Sample> first = alike.stream().filter(s -> s.firstWave).toList();
        List<Sample> later = alike.stream().filter(s -> !s.firstWave).toList();
        if (first.isEmpty() || later.size() < LEAST_TASKS) {
            return false;
        }
        Trend trend = Trend.of(later);
        double setUp = extraSetUp(first, Stats.median(later, Sample::setUp));
        double excess = Stats.median(first, trend::excess);
        double deviation = Stats.deviation(later, trend::excess);
        double error = Stats.errorOfMedian(deviation, Math.min(first.size(), later.size()));
        double hidden = excess - setUp > STANDARD_ERRORS * error ? excess - setUp : 0;
        losses.add(new Loss(hidden, hidden / Math.max(1, Stats.median(first, WarmUp::left))));
        charge(run, first, setUp + hidden);
        return true;
    }

    private static double extraSetUp(List<Sample> first, double usual) {
        return Math.max(0, Stats.median(first, sample -> sample.setUp() - sample.warmUpMillis) - usual);
    }

    private static void charge(StageSamples run, List<Sample> first, double cost) {
        run.firstWaveMillis = Math.rint(Math.min(cost, MOST * Stats.quantile(first, WarmUp::left, QUICK)));
        run.samples.forEach(sample -> sample.warmUpMillis += Math.max(0, run.firstWaveMillis - sample.stageAge));
    }

    private static double left(Sample sample) {
        return sample.work() * sample.slowness;
    }
}
