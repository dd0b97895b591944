package loiter.policy.builtin;

import java.util.List;
import loiter.conf.Locality;
import loiter.policy.Parameter;
import loiter.policy.PerTaskSet;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.Settings;
import loiter.policy.TaskSet;

/**
 * Algorithm 2 of Zaharia et al., "Delay Scheduling" (EuroSys 2010). A job with no local task for a slot is skipped, until
 * it has been skipped {@code maxSkips} times since its last local launch. It may then launch in a rack that holds its
 * data, and after {@code rackSkips} more, anywhere.
 */
final class SkipCount implements Policy {
    private static final Parameter<Integer> MAX_SKIPS = Parameter.count("maxSkips", 40);
    private static final Parameter<Integer> RACK_SKIPS = Parameter.count("rackSkips", 0);
    static final List<Parameter<?>> PARAMETERS = List.of(MAX_SKIPS, RACK_SKIPS);

    /** Only offers make the count rise, so an idle cluster must not be taken for a stalled one in the meantime. */
    private static final long KEEP_ALIVE_MILLIS = 30_000;

    private final long maxSkips;
    private final long rackSkips;
    private final PerTaskSet<Skips> skipsOf = new PerTaskSet<>();

    private static final class Skips {
        long count;
    }

    SkipCount(Settings settings) {
        maxSkips = settings.get(MAX_SKIPS);
        rackSkips = settings.get(RACK_SKIPS);
    }

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        skipsOf.put(set, new Skips());
    }

    @Override
    public void schedule(Round round) {
        for (TaskSet set = round.nextTaskSet(); set != null && round.hasFreeSlot(); set = round.nextTaskSet()) {
            boolean launched;
            do {
                launched = false;
                int executor = round.nextOffer(Round.NONE);
                for (; executor != Round.NONE && set.hasEntries(); executor = round.nextOffer(executor)) {
                    launched |= offer(round, set, executor);
                }
            } while (launched);
        }
    }

    private boolean offer(Round round, TaskSet set, int executor) {
        Skips skips = skipsOf.get(set);
        Locality level = round.launchBest(set, executor, set.pendingCount() == 0 ? Locality.ANY : allowed(skips.count));
        if (level == null && set.pendingCount() > 0) {
            skips.count++;
            if (skips.count <= maxSkips + rackSkips) {
                round.wakeAt(round.now() + KEEP_ALIVE_MILLIS);
            }
        } else if (level != null && !level.isRemote()) {
            skips.count = 0;
        }
        return level != null;
    }

    private Locality allowed(long skips) {
        if (skips < maxSkips) {
            return Locality.NO_PREF;
        }
        return skips < maxSkips + rackSkips ? Locality.RACK_LOCAL : Locality.ANY;
    }
}
