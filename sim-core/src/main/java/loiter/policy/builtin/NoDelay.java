package loiter.policy.builtin;

import loiter.conf.Locality;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.TaskSet;

/**
 * Plain queue scheduling, the baseline of the delay-scheduling paper: the first job in order that has a task takes each
 * slot, with its most local task. Spark with no wait does better, since it first looks over all the slots on offer.
 */
final class NoDelay implements Policy {
    @Override
    public void schedule(Round round) {
        for (TaskSet set = round.nextTaskSet(); set != null && round.hasFreeSlot(); set = round.nextTaskSet()) {
            round.deal(set, Locality.ANY);
        }
    }
}
