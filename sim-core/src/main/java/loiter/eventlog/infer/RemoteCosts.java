package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import loiter.engine.Time;
import loiter.metrics.Units;
import loiter.scenario.Model;
import org.jspecify.annotations.Nullable;

/** What it costs to read a mebibyte from another host, by comparing remote tasks with local ones of the same stage. */
final class RemoteCosts {
    /** In milliseconds for a mebibyte: from a free 20 Gb/s link to a tenth of a 1 Gb/s one. */
    private static final Range UNSEEN = new Range(0.4, 4, 90);

    /** A fetch hides behind other work and a file read may not, so it may still cost what a 1 Gb/s link does. */
    private static final double GIGABIT = 8.4;

    private static final double TELLING_MEBIBYTES = 256;
    private static final double LEAST = 0.01;
    private static final double MOST = 1000;

    /** Like tasks differ by about this share of their time, however well a few of them happen to agree. */
    private static final double LEAST_NOISE = 0.1;

    /** How far the cost of one kind of read may lie from that of the other. */
    private static final double KINDS_DIFFER = 3;

    /** A file streams in while the task works, but a cached block is serialized, fetched whole and unpacked again. */
    private static final double CACHE_OVER_INPUT = 2;

    private record Range(double low, double likely, double high) {
        Model.Range inNanos() {
            return new Model.Range(nanos(low), nanos(likely), nanos(high));
        }

        private static long nanos(double millis) {
            return Math.round(millis * 100) * (Time.MILLISECOND / 100);
        }

        /** The range for a read that should cost so many times as much. */
        Range times(double factor) {
            return new Range(
                    Math.max(LEAST, factor * low / KINDS_DIFFER),
                    Math.max(LEAST, factor * likely),
                    factor * high * KINDS_DIFFER);
        }

        String span() {
            return Units.plain(low, 2) + " to " + Units.plain(high, 2) + " ms";
        }
    }

    private record Pair(double excess, double mebibytes, double expected) {}

    private RemoteCosts() {}

    static Model.RemoteRead infer(List<StageSamples> runs, Notes notes) {
        if (runs.stream().noneMatch(run -> run.canBeRemote)) {
            return Model.RemoteRead.FREE;
        }
        List<Pair> inputPairs = pairs(runs, false);
        List<Pair> cachePairs = pairs(runs, true);
        Range input = estimate(inputPairs);
        Range cache = estimate(cachePairs);
        Range unseen = input == null && cache == null ? fromShuffles(runs, notes) : UNSEEN;
        Range forInput = input != null ? input : cache != null ? cache.times(1 / CACHE_OVER_INPUT) : unseen;
        Range forCache = cache != null ? cache : input != null ? input.times(CACHE_OVER_INPUT) : unseen;
        boolean readsCache = runs.stream().anyMatch(run -> run.samples.stream().anyMatch(sample -> sample.readsCache));
        if (readsCache && !forCache.equals(forInput)) {
            describe(" of input", input, forInput, inputPairs.size(), notes);
            describe(" of cached data", cache, forCache, cachePairs.size(), notes);
        } else {
            describe("", input, forInput, inputPairs.size(), notes);
        }
        return new Model.RemoteRead(forInput.inNanos(), forCache.inNanos());
    }

    /** Shuffle fetches show how fast the network is, if there were enough of them between hosts. */
    private static Range fromShuffles(List<StageSamples> runs, Notes notes) {
        List<Sample> all = runs.stream().flatMap(run -> run.finished().stream()).toList();
        double mebibytes = all.stream()
                .mapToDouble(s -> s.task.metrics().fetched() / Sample.MIB)
                .sum();
        if (mebibytes < TELLING_MEBIBYTES || all.stream().allMatch(s -> s.host.equals(all.get(0).host))) {
            return UNSEEN;
        }
        double wait = all.stream()
                        .mapToDouble(s -> (double) s.task.metrics().fetchWait())
                        .sum()
                / mebibytes;
        notes.measured.add(
                "a wait of " + Units.plain(wait, 2) + " ms for each MiB of shuffle data from other executors");
        double likely = Math.max(UNSEEN.low(), Math.min(UNSEEN.likely(), wait));
        return new Range(UNSEEN.low() / KINDS_DIFFER, likely, Math.min(UNSEEN.high(), GIGABIT + KINDS_DIFFER * wait));
    }

    private static List<Pair> pairs(List<StageSamples> runs, boolean ofCache) {
        List<Pair> pairs = new ArrayList<>();
        for (StageSamples run : runs) {
            Map<Boolean, List<Sample>> byPlace = run.finished().stream()
                    .filter(sample -> sample.readsCache == ofCache
                            && sample.task.metrics().input() > 0)
                    .collect(Collectors.partitioningBy(Sample::isRemote));
            List<Sample> local = requireNonNull(byPlace.get(false));
            if (run.canBeRemote && !local.isEmpty()) {
                Trend trend = Trend.of(local);
                for (Sample sample : requireNonNull(byPlace.get(true))) {
                    double mebibytes = sample.task.metrics().input() / Sample.MIB;
                    pairs.add(new Pair(trend.excess(sample), mebibytes, trend.expected(sample)));
                }
            }
        }
        return pairs;
    }

    /** Null if the remote tasks are too few, too small or too erratic to say more than is known without them. */
    private static @Nullable Range estimate(List<Pair> pairs) {
        if (pairs.size() < 2) {
            return null;
        }
        double mebibytes = pairs.stream().mapToDouble(Pair::mebibytes).sum();
        double cost = pairs.stream().mapToDouble(Pair::excess).sum() / mebibytes;
        double squares = pairs.stream()
                .mapToDouble(pair ->
                        Math.max(Math.abs(pair.excess() - cost * pair.mebibytes()), LEAST_NOISE * pair.expected()))
                .map(miss -> miss * miss)
                .sum();
        double margin = (2 + 4.0 / pairs.size()) * Math.sqrt(squares) / mebibytes;
        if (cost > MOST || (cost < margin && margin > UNSEEN.high() / 2)) {
            return null;
        }
        double likely = Math.max(cost, Math.max(LEAST, margin / 4));
        return new Range(
                Math.max(LEAST, Math.min(likely, cost - margin)), likely, Math.max(likely, Math.max(0, cost) + margin));
    }

    private static void describe(String kind, @Nullable Range seen, Range used, int tasks, Notes notes) {
        String subject = "a remote read" + kind + " costs ";
        if (seen != null) {
            notes.inferred.add(subject + Units.plain(seen.likely(), 2) + " ms more for each MiB (" + seen.span()
                    + ", from " + Units.count(tasks, "remote task") + ")");
        } else {
            notes.assumed.add(subject + used.span() + " more for each MiB, since "
                    + (tasks == 0 ? "none ran beside a local one" : "those in the log are too few or too erratic"));
        }
    }
}
