package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import loiter.conf.Locality;
import loiter.policy.Machines;
import loiter.policy.Round;
import loiter.policy.TaskSet;
import org.jspecify.annotations.Nullable;

/** Weighs the wait for a local slot against the cost of a remote one, for a few tasks and offers at a time. */
final class RemoteMoves {
    /** A job ends with its slowest task, which is slowed by more than the mean is. */
    private static final double CAUTION = 1.3;

    /** A set that gets no local slot expects to wait at least this share of that time again, whatever the queues say. */
    private static final double DOUBT = 0.25;

    private static final int TASKS_WEIGHED = 8;
    private static final int LONG_WAIT_IN_TASKS = 4;

    /** In a long queue one task is much like another, so fewer are weighed. */
    private static final int LAST_TRIES = 3;

    private static final int OFFERS_WEIGHED = 32;

    private final HostQueues queues;
    private final Experience experience;
    private final IntArrayList offers = new IntArrayList();

    /** A task to run away from its data, and the milliseconds that it stands to gain. */
    record Move(int task, int executor, Links.Read read, double gain) {}

    RemoteMoves(HostQueues queues, Experience experience) {
        this.queues = queues;
        this.experience = experience;
    }

    /** Of the next few pending tasks, the one that gains most by taking a free slot, if any gains. */
    @Nullable
    Move best(Round round, LiveSet live, long sinceLocalLaunch, int lastUsed) {
        TaskSet set = live.set;
        RemoteCost cost = experience.costFor(live);
        double local = live.taskMillis();
        double leastExtra = CAUTION * cost.toWeigh(local, Locality.RACK_LOCAL, 0);
        // Past this wait, all that matters is which read is the cheapest.
        double longWait = CAUTION * cost.toWeigh(local, Locality.ANY, 0) + LONG_WAIT_IN_TASKS * local;
        offers.clear();
        Move best = null;
        for (int tries = Math.min(TASKS_WEIGHED, set.pendingCount()); tries > 0; tries--) {
            int task = live.nextPendingInTurn();
            int[] holders = set.preferredHosts(task);
            double wait = Math.max(queues.expectedWait(round, live, holders), DOUBT * (double) sinceLocalLaunch);
            boolean mayGain =
                    holders.length > 0 && Math.min(wait, longWait) - leastExtra > (best == null ? 0 : best.gain());
            int executor = mayGain ? nearestOffer(round, set, task, holders, lastUsed) : Round.NONE;
            if (executor != Round.NONE) {
                Links.Read read = experience.read(holders, executor, set.inputBytes(task));
                double extra = CAUTION * cost.toWeigh(local, read.level, read.delay(round.now()));
                double gain = Math.min(wait, longWait) - extra;
                if (wait > extra
                        && (best == null || gain > best.gain())
                        && !cost.wouldOnlyQueue(
                                live.kind.unhinderedMillis(live.blocksPerTask), read.level, read.queue(round.now()))) {
                    best = new Move(task, executor, read, gain);
                }
            }
            tries = best != null && wait >= longWait ? Math.min(tries, LAST_TRIES) : tries;
        }
        return best;
    }

    /** Of the next few offers, one in a rack with the task's data if there is one, and if possible one that no task wants. */
    private int nearestOffer(Round round, TaskSet set, int task, int[] holders, int lastUsed) {
        if (offers.isEmpty()) {
            listOffers(round, set, lastUsed);
        }
        Machines machines = round.cluster().machines();
        int nearest = Round.NONE;
        int leastFault = Integer.MAX_VALUE;
        for (int i = 0; i < offers.size() && leastFault > 0; i++) {
            int host = round.cluster().hostOf(offers.getInt(i));
            boolean isInRack = false;
            for (int holder : holders) {
                isInRack |= machines.rackOf(holder) == machines.rackOf(host);
            }
            int fault = (isInRack ? 0 : 2) + (queues.isWanted(host) ? 1 : 0);
            if (fault < leastFault && set.canLaunch(task, offers.getInt(i))) {
                nearest = offers.getInt(i);
                leastFault = fault;
            }
        }
        return nearest;
    }

    /** Goes on from the last that was used, and round, so that reads spread over many NICs. */
    private void listOffers(Round round, TaskSet set, int lastUsed) {
        int executor = lastUsed;
        while (offers.size() < OFFERS_WEIGHED) {
            executor = round.nextOffer(executor, set, Locality.ANY);
            executor = executor == Round.NONE ? round.nextOffer(executor, set, Locality.ANY) : executor;
            if (executor == Round.NONE || (!offers.isEmpty() && executor == offers.getInt(0))) {
                return;
            }
            offers.add(executor);
        }
    }
}
