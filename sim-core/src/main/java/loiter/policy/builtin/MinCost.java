package loiter.policy.builtin;

import java.util.ArrayList;
import java.util.List;
import loiter.conf.Locality;
import loiter.policy.Parameter;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.Settings;
import loiter.policy.TaskSet;

/**
 * After Isard et al., "Quincy" (SOSP 2009), without pre-emption. Each round gives every pending task a free slot or
 * leaves it waiting, at the least total cost. Reading costs {@code psi} for each GiB from the slot's rack and {@code xi}
 * for each from beyond, and waiting costs {@code omega} for each second waited. No task set goes past an equal share of
 * the cluster while another wants the slot.
 */
final class MinCost implements Policy {
    private static final Parameter<Double> PSI = Parameter.number("psi", 1);
    private static final Parameter<Double> XI = Parameter.number("xi", 2);
    private static final Parameter<Double> OMEGA = Parameter.number("omega", 0.5);
    static final List<Parameter<?>> PARAMETERS = List.of(PSI, XI, OMEGA);

    private static final double GIB = 1 << 30;
    private static final double MOST_COST = 1e12;

    // Costs are counted in the milliseconds of waiting that cost as much.
    private final double rackCostPerByte;
    private final double coreCostPerByte;

    /** Those that have waited longest come first. */
    private final List<TaskSet> sets = new ArrayList<>();

    MinCost(Settings settings) {
        double psi = settings.get(PSI);
        double xi = settings.get(XI);
        double omega = settings.get(OMEGA);
        if (psi < 0 || xi < psi || omega <= 0) {
            throw new IllegalArgumentException("it needs 0 <= psi <= xi and omega > 0");
        }
        rackCostPerByte = psi / GIB / omega * 1000;
        coreCostPerByte = xi / GIB / omega * 1000;
    }

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        sets.add(set);
    }

    @Override
    public void taskSetRemoved(long now, TaskSet set) {
        sets.remove(set);
    }

    @Override
    public void schedule(Round round) {
        match(round, Math.max(1, round.cluster().totalSlots() / sets.size()));
        match(round, Integer.MAX_VALUE);
        for (int i = 0; i < sets.size() && round.hasFreeSlot(); i++) {
            TaskSet set = sets.get(i);
            if (set.pendingCount() == 0) {
                round.deal(set, Locality.ANY); // speculative copies
            } else {
                wakeWhenWorthReading(round, set);
            }
        }
    }

    private void match(Round round, int share) {
        if (round.offersAll() && round.hasFreeSlot()) {
            Matching matching = new Matching(round, this::readingCost);
            for (TaskSet set : sets) {
                matching.add(set, share - set.runningCount(), waitingCost(round, set));
            }
            matching.launchCheapest();
        } else {
            boolean launched = true;
            while (launched && round.hasFreeSlot()) {
                launched = launchCheapest(round, round.nextOffer(Round.NONE), share);
            }
        }
    }

    /** With one executor on offer, the cheapest matching is found a task at a time. */
    private boolean launchCheapest(Round round, int executor, int share) {
        TaskSet best = null;
        long mostSaved = -1;
        for (int i = 0; i < sets.size() && (best == null || waitingCost(round, sets.get(i)) > mostSaved); i++) {
            TaskSet set = sets.get(i);
            int task = set.runningCount() < share ? set.bestTask(executor, Locality.ANY) : TaskSet.NO_TASK;
            long saved = task == TaskSet.NO_TASK
                    ? -1
                    : waitingCost(round, set) - readingCost(set.inputBytes(task), set.localityOn(task, executor));
            if (saved > mostSaved) {
                best = set;
                mostSaved = saved;
            }
        }
        return best != null && round.launchBest(best, executor, Locality.ANY) != null;
    }

    private void wakeWhenWorthReading(Round round, TaskSet set) {
        long bytes = set.inputBytes(set.nextPending(0));
        for (Locality level : List.of(Locality.RACK_LOCAL, Locality.ANY)) {
            long rest = readingCost(bytes, level) - waitingCost(round, set);
            if (rest > 0) {
                round.wakeAt(round.now() + rest);
            }
        }
    }

    private static long waitingCost(Round round, TaskSet set) {
        return round.now() - set.info().submitMillis();
    }

    /** Sizes count to their four leading bits: the fewer different costs there are, the quicker the matching. */
    private long readingCost(long bytes, Locality level) {
        long rounded = bytes & -Math.max(1, Long.highestOneBit(bytes) >> 3);
        double perByte = level == Locality.ANY ? coreCostPerByte : level.isRemote() ? rackCostPerByte : 0;
        return (long) Math.min(MOST_COST, (double) rounded * perByte);
    }
}
