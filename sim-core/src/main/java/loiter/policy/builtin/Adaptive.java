package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import loiter.conf.Locality;
import loiter.event.TaskOutcome;
import loiter.policy.Machines;
import loiter.policy.PerTaskSet;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.RunningTask;
import loiter.policy.TaskSet;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a local slot exactly when that is expected to be quicker than going remote, and puts short jobs first.
 *
 * <p>Sets take turns in a {@link Lineup}. Each takes the free slots where it has data. It then sends away the tasks
 * whose wait in the {@link HostQueues} exceeds the {@link RemoteCost}, the one that gains most first.
 */
final class Adaptive implements Policy {
    /** Each unit of service that an equal share would have given a waiting set makes its job look this much shorter. */
    private static final double AGEING = 0.1;

    /** A job ends with its slowest task, which is slowed by more than the mean is. */
    private static final double CAUTION = 1.3;

    /** A set that gets no local slot expects to wait at least this share of that time again, whatever the queues say. */
    private static final double DOUBT = 0.25;

    private static final double TIE_BREAK = 1e-3;
    private static final int REVIEWS_PER_TASK_TIME = 12;
    private static final int TASKS_WEIGHED = 8;
    private static final int LONG_WAIT_IN_TASKS = 4;
    private static final int LAST_TRIES = 3;
    private static final int OFFERS_WEIGHED = 32;

    private final Lineup lineup;
    private final HostQueues queues = new HostQueues();
    private final Experience experience;
    private final PerTaskSet<Turn> turns = new PerTaskSet<>();
    private final IntArrayList offers = new IntArrayList();

    /** The slot time that a job would have had by now if it had always been there and had had an equal share. */
    private double equalService;

    private static final class Turn {
        double equalServiceAtStart;
        long lastLocalLaunch;
        long nextReview;
        int nextTask;
    }

    private record Move(int task, int executor, Links.Read read, double gain) {}

    Adaptive() {
        this(true);
    }

    /** With Spark's order, it shows what the waiting alone is worth. */
    Adaptive(boolean ordersJobs) {
        lineup = new Lineup((live, cluster) -> ordersJobs ? priority(live) : 0);
        experience = new Experience(lineup.times, queues);
    }

    /** Among the stages of one job the narrowest goes first, which costs the others next to nothing. */
    private double priority(LiveSet live) {
        double start = turns.get(live.job.sets.get(0).set).equalServiceAtStart;
        return ShortestFirst.workLeft(live) + AGEING * start + TIE_BREAK * live.tasksLeft();
    }

    @Override
    public void schedule(Round round) {
        experience.beginRound(round);
        for (LiveSet live = lineup.first(round); live != null && round.hasFreeSlot(); live = live.next) {
            if (live.set.pendingCount() > 0) {
                queues.follow(live);
                if (round.offersAll()) {
                    launchLocal(round, live, Locality.PROCESS_LOCAL);
                }
                launchLocal(round, live, Locality.NO_PREF);
                launchRemote(round, live, turns.get(live.set));
            }
            if (live.set.pendingCount() == 0) {
                round.deal(live.set, Locality.ANY); // speculative copies
            }
        }
        experience.endRound(round.now());
    }

    /** One task to each executor in turn, since tasks on one host share its disks. */
    private void launchLocal(Round round, LiveSet live, Locality limit) {
        TaskSet set = live.set;
        int pending;
        do {
            pending = set.pendingCount();
            int executor = Round.NONE;
            while (set.pendingCount() > 0 && (executor = round.nextOffer(executor, set, limit)) != Round.NONE) {
                int task = set.bestTask(executor, limit);
                if (task != TaskSet.NO_TASK) {
                    launch(round, live, queues.neediestLike(task, round, live, executor), executor);
                    turns.get(set).lastLocalLaunch = round.now();
                }
            }
        } while (set.pendingCount() < pending);
    }

    private void launchRemote(Round round, LiveSet live, Turn turn) {
        if (round.now() < turn.nextReview) {
            round.wakeAt(turn.nextReview);
            return;
        }
        int lastUsed = Round.NONE;
        while (live.set.pendingCount() > 0 && round.hasFreeSlot()) {
            Move move = bestMove(round, live, turn, lastUsed);
            if (move == null) {
                // On a common grid, so that one round serves many sets.
                long pause = Long.highestOneBit(1 + (long) live.taskMillis() / REVIEWS_PER_TASK_TIME);
                turn.nextReview = (round.now() / pause + 1) * pause;
                round.wakeAt(turn.nextReview);
                return;
            }
            experience.wentRemote(launch(round, live, move.task(), move.executor()), move.read());
            lastUsed = move.executor();
        }
    }

    /** Of the next few pending tasks, the one that would end the most earlier on a free slot, if any would. */
    private @Nullable Move bestMove(Round round, LiveSet live, Turn turn, int lastUsed) {
        TaskSet set = live.set;
        RemoteCost cost = experience.costFor(live);
        double local = live.taskMillis();
        double leastExtra = CAUTION * cost.toWeigh(local, Locality.RACK_LOCAL, 0);
        // Past this wait, all that matters is which read is the cheapest.
        double longWait = CAUTION * cost.toWeigh(local, Locality.ANY, 0) + LONG_WAIT_IN_TASKS * local;
        offers.clear();
        Move best = null;
        for (int tries = Math.min(TASKS_WEIGHED, set.pendingCount()); tries > 0; tries--) {
            int task = nextInTurn(set, turn);
            int[] holders = set.preferredHosts(task);
            double wait = Math.max(
                    queues.expectedWait(round, live, holders), DOUBT * (double) (round.now() - turn.lastLocalLaunch));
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

    private static int nextInTurn(TaskSet set, Turn turn) {
        int task = set.nextPending(turn.nextTask);
        task = task == TaskSet.NO_TASK ? set.nextPending(0) : task;
        turn.nextTask = task + 1;
        return task;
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

    private Flight launch(Round round, LiveSet live, int task, int executor) {
        Locality level = round.launch(live.set, task, executor);
        Flight flight = new Flight(live, task, round.cluster().hostOf(executor), level, round.now());
        queues.launched(flight);
        return flight;
    }

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        Turn turn = new Turn();
        turn.equalServiceAtStart = equalService;
        turn.lastLocalLaunch = now;
        turns.put(set, turn);
        LiveSet live = lineup.add(set);
        queues.add(live);
        experience.add(live);
    }

    @Override
    public void taskSetRemoved(long now, TaskSet set) {
        queues.remove(lineup.get(set));
        lineup.remove(set);
    }

    @Override
    public void executorsChanged(long now, TaskSet set) {
        lineup.sortSoon();
        experience.classify(lineup.get(set));
    }

    @Override
    public void attemptEnded(long now, TaskSet set, RunningTask attempt, TaskOutcome outcome) {
        lineup.attemptEnded(outcome);
        equalService += (double) (now - attempt.launchMillis()) / lineup.jobCount();
        if (!attempt.speculative()) {
            experience.attemptEnded(now, lineup.get(set), attempt, outcome);
        }
    }
}
