package loiter.cluster;

import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import java.util.List;
import java.util.Map;
import loiter.engine.Time;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/** What a scenario scripts for one executor's attempts under any cost model: warm-up, stalls and failures. */
final class Setbacks {
    /** An executor stays warm for this many of its latest stages, which bounds the memory of a long run. */
    private static final int STAGES_KEPT = 256;

    private final long warmUp;
    private long warmAt = -1;
    private @Nullable Int2LongLinkedOpenHashMap stagesWarmAt;

    private Setbacks(long warmUp) {
        this.warmUp = warmUp;
    }

    static boolean anyIn(Scenario scenario) {
        boolean any = scenario.model().warmUp().mean() > 0;
        for (Rdd rdd : scenario.rdds()) {
            Rdd.StageCosts costs = rdd.stage();
            any |= costs.firstWave() > 0
                    || !costs.stalls().isEmpty()
                    || !costs.failures().isEmpty();
        }
        return any;
    }

    static Setbacks of(World world, int executor) {
        return new Setbacks(
                (long) world.scenario().model().warmUp().draw(world.draws().of("warm-up"), executor));
    }

    /** The time that an attempt which starts now loses on top of its own. */
    long delay(Execution execution, long now) {
        if (warmAt < 0) {
            warmAt = now + warmUp;
        }
        Rdd.StageCosts costs = execution.rdd().spec().stage();
        long delay = Math.max(0, warmAt - now);
        if (costs.firstWave() > 0) {
            delay += Math.max(0, stageWarmAt(execution.stage().stage().id(), now + costs.firstWave()) - now);
        }
        if (!costs.stalls().isEmpty()
                && execution.attempt() == 0
                && execution.stage().number() == 0) {
            delay += costs.stalls().getOrDefault(partition(execution), 0L);
        }
        return delay;
    }

    private long stageWarmAt(int stage, long ifNew) {
        if (stagesWarmAt == null) {
            stagesWarmAt = new Int2LongLinkedOpenHashMap();
        }
        if (!stagesWarmAt.containsKey(stage)) {
            stagesWarmAt.put(stage, ifNew);
        }
        long time = stagesWarmAt.getAndMoveToLast(stage);
        if (stagesWarmAt.size() > STAGES_KEPT) {
            stagesWarmAt.removeFirstLong();
        }
        return time;
    }

    /** After how long the attempt fails, or {@link Time#NEVER}. A retried stage and a speculative copy are spared. */
    static long lifetime(Execution execution) {
        Map<Integer, List<Long>> failures = execution.rdd().spec().stage().failures();
        if (failures.isEmpty() || execution.speculative() || execution.stage().number() > 0) {
            return Time.NEVER;
        }
        List<Long> times = failures.getOrDefault(partition(execution), List.of());
        return execution.attempt() < times.size() ? times.get(execution.attempt()) : Time.NEVER;
    }

    private static int partition(Execution execution) {
        return execution.rdd().original(execution.partition());
    }
}
