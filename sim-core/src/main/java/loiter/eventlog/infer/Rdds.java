package loiter.eventlog.infer;

import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loiter.conf.StorageLevel;
import loiter.engine.Time;
import loiter.scenario.Distribution;
import loiter.scenario.Rdd;
import org.jspecify.annotations.Nullable;

/** The few shapes of RDD that an imported scenario has. */
final class Rdds {
    /** Where an RDD's partitions come from. */
    record Parents(List<String> narrow, List<String> shuffle, Rdd.Prefer prefer) {
        static final Parents NONE = new Parents(List.of(), List.of(), Rdd.Prefer.USUAL);

        static Parents narrow(String parent) {
            return new Parents(List.of(parent), List.of(), Rdd.Prefer.USUAL);
        }
    }

    private Rdds() {}

    static Rdd input(Sightings input) {
        return step(input.name, input.blocks.length, input.name, Parents.NONE, null);
    }

    static Rdd cached(Cache cache, Distribution cost, Parents parents) {
        return step(cache.name, cache.partitions, null, parents, cost);
    }

    /** Gives a job something to ask for when its own last stage is only these stages' output. */
    static Rdd over(String name, List<StageSamples> runs) {
        List<String> shuffle = runs.stream().map(StageSamples::name).toList();
        return step(name, 1, null, new Parents(List.of(), shuffle, Rdd.Prefer.USUAL), null);
    }

    private static Rdd step(
            String name, int partitions, @Nullable String read, Parents parents, @Nullable Distribution cachedCost) {
        return new Rdd(
                name,
                partitions,
                read,
                List.of(),
                parents.narrow(),
                parents.shuffle(),
                new Rdd.Timed(cachedCost == null ? Distribution.ZERO : cachedCost),
                null,
                null,
                Distribution.ZERO,
                cachedCost == null ? null : StorageLevel.MEMORY_ONLY,
                parents.prefer(),
                0,
                false,
                Rdd.StageCosts.NONE);
    }

    /** Its output sizes are given only where reduce locality can depend on them. */
    static Rdd stage(StageSamples run, Parents parents) {
        boolean hasSizes = run.stage.isMap() && run.partitions() < LineageBuilder.REDUCE_LIMIT;
        return new Rdd(
                run.name(),
                run.partitions(),
                null,
                List.of(),
                parents.narrow(),
                parents.shuffle(),
                new Rdd.Timed(run.each(sample -> (double) Time.ofMillis(Math.round(sample.ownWork())))),
                hasSizes ? run.each(sample -> rounded(sample.task.metrics().shuffleWrite())) : null,
                null,
                Distribution.ZERO,
                null,
                parents.prefer(),
                0,
                run.stage.isMap(),
                costs(run));
    }

    private static Rdd.StageCosts costs(StageSamples run) {
        List<Integer> timedRemotely = run.samples.stream()
                .filter(sample -> run.canBeRemote && sample.isRemote())
                .map(sample -> sample.partition)
                .sorted()
                .toList();
        Map<Integer, List<Long>> failures = new TreeMap<>();
        run.failures.forEach((partition, times) ->
                failures.put(partition, times.stream().map(Time::ofMillis).toList()));
        Map<Integer, Long> stalls = new TreeMap<>();
        run.stalls.forEach((partition, millis) -> stalls.put(partition, Time.ofMillis(millis)));
        return new Rdd.StageCosts(
                Time.ofMillis(run.planningMillis),
                Time.ofMillis((long) run.firstWaveMillis),
                run.canBeRemote ? run.each(sample -> rounded(sample.movableBytes())) : Distribution.ZERO,
                timedRemotely,
                run.slowness,
                failures,
                stalls);
    }

    /** To whole kibibytes or mebibytes where that changes little, so that the file is easy to read. */
    private static double rounded(long bytes) {
        double unit = bytes >= 32 * Sample.MIB ? Sample.MIB : bytes >= 32 << 10 ? 1 << 10 : 1;
        return Math.rint(bytes / unit) * unit;
    }

    /** A value for each, or one for all if they are alike. */
    static Distribution compact(double[] values) {
        return Arrays.stream(values).allMatch(other -> other == values[0])
                ? new Distribution.Fixed(values.length == 0 ? 0 : values[0])
                : new Distribution.Each(DoubleList.of(values));
    }
}
