package loiter.cluster.cost;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashMap;
import java.util.Map;
import loiter.cluster.Execution;
import loiter.cluster.World;
import loiter.cluster.lineage.LiveRdd;
import loiter.engine.Draws;
import loiter.scenario.Distribution;
import loiter.scenario.Model;

/** What both cost models add to an attempt's work. It is drawn by what the attempt computes, which no setting shifts. */
final class AttemptTimes {
    private final Model model;
    private final Draws draws;
    private final Draws resultDraws;
    private final Draws choiceDraws;

    /** By application and name, so that the copies of a repeated job share them. */
    private final Map<Source, LongSet> warm = new HashMap<>();

    private record Source(int app, String name) {}

    AttemptTimes(World world) {
        model = world.scenario().model();
        draws = world.draws().of("attempt");
        resultDraws = world.draws().of("result");
        choiceDraws = world.draws().of("nearest copy");
    }

    double jitter(Execution execution) {
        return model.jitter() instanceof Distribution.Fixed fixed
                ? fixed.value()
                : model.jitter().draw(draws, key(execution));
    }

    double overhead(Execution execution) {
        return model.overhead() instanceof Distribution.Fixed fixed
                ? fixed.value()
                : model.overhead().draw(draws, ~key(execution));
    }

    /** From 0 to 1: which of several copies that are equally near it reads. */
    double choice(Execution execution) {
        return choiceDraws.uniform(key(execution));
    }

    long resultBytes(Execution execution) {
        LiveRdd rdd = execution.rdd();
        Distribution result = rdd.spec().result();
        return (long)
                (result instanceof Distribution.Fixed fixed
                        ? fixed.value()
                        : result.draw(resultDraws.of(rdd.drawKey()), rdd.original(execution.partition())));
    }

    /** The extra time of a sticky partition that is new to its executor. If moving is free, it is paid only once. */
    long cold(Execution execution, LiveRdd rdd, int partition) {
        long cold = rdd.spec().cold();
        if (cold == 0) {
            return 0;
        }
        Source source = new Source(execution.on().app().info().index(), rdd.name());
        long executor = model.freeRemote() ? 0 : execution.executor().index();
        LongSet visits = warm.computeIfAbsent(source, first -> new LongOpenHashSet());
        return visits.add(executor << Integer.SIZE | rdd.original(partition)) ? cold : 0;
    }

    private static long key(Execution execution) {
        long which = execution.rdd().drawKey() + 31L * execution.stage().number() + execution.attempt();
        return (which << Integer.SIZE) + execution.partition();
    }
}
