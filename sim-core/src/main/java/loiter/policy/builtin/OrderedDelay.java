package loiter.policy.builtin;

import loiter.conf.SparkConf;
import loiter.event.TaskOutcome;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.RunningTask;
import loiter.policy.TaskSet;

/** Spark's delay scheduling, with the task sets of each pool in another order. */
final class OrderedDelay implements Policy {
    private final Lineup lineup;
    private final Delay delay;

    OrderedDelay(Lineup.Rule order, SparkConf spark) {
        lineup = new Lineup(order);
        delay = new Delay(spark);
    }

    @Override
    public void schedule(Round round) {
        for (LiveSet live = lineup.first(round); live != null && round.hasFreeSlot(); live = live.next) {
            if (live.set.hasEntries()) {
                delay.takeTurn(round, live.set);
            }
        }
    }

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        lineup.add(set);
        delay.taskSetAdded(now, set);
    }

    @Override
    public void taskSetRemoved(long now, TaskSet set) {
        lineup.remove(set);
        delay.taskSetRemoved(now, set);
    }

    @Override
    public void executorsChanged(long now, TaskSet set) {
        lineup.sortSoon();
        delay.executorsChanged(now, set);
    }

    @Override
    public void attemptEnded(long now, TaskSet set, RunningTask attempt, TaskOutcome outcome) {
        lineup.attemptEnded(outcome);
        if (outcome == TaskOutcome.SUCCESS) {
            LiveSet live = lineup.get(set);
            live.kind.addFinished((double) (now - attempt.launchMillis()), live.blocksPerTask);
        }
    }
}
