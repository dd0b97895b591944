package loiter.policy.builtin;

import loiter.conf.Locality;
import loiter.event.TaskOutcome;
import loiter.policy.PerTaskSet;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.RunningTask;
import loiter.policy.TaskSet;

/**
 * Waits for a local slot when that is expected to be quicker than going remote, and puts short jobs first.
 *
 * <p>Sets take turns in a {@link Lineup}. Each takes the free slots where it has data. It then sends away the tasks
 * whose wait in the {@link HostQueues} exceeds the {@link RemoteCost}, as {@link RemoteMoves} picks them.
 */
final class Adaptive implements Policy {
    /** Each unit of service that an equal share would have given a waiting set makes its job look this much shorter. */
    private static final double AGEING = 0.1;

    private static final double TIE_BREAK = 1e-3;
    private static final int REVIEWS_PER_TASK_TIME = 12;

    private final Lineup lineup;
    private final HostQueues queues = new HostQueues();
    private final Experience experience;
    private final PerTaskSet<Turn> turns = new PerTaskSet<>();
    private final RemoteMoves moves;

    /** The slot time that a job would have had by now if it had always been there and had had an equal share. */
    private double equalService;

    private static final class Turn {
        double equalServiceAtStart;
        long lastLocalLaunch;
        long nextReview;
    }

    Adaptive() {
        this(true);
    }

    /** With Spark's order, it shows what the waiting alone is worth. */
    Adaptive(boolean ordersJobs) {
        lineup = new Lineup((live, cluster) -> ordersJobs ? priority(live) : 0);
        experience = new Experience(lineup.times, queues);
        moves = new RemoteMoves(queues, experience);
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
                    experience.stayedLocal(
                            launch(round, live, queues.neediestLike(task, round, live, executor), executor));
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
            RemoteMoves.Move move = moves.best(round, live, round.now() - turn.lastLocalLaunch, lastUsed);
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
