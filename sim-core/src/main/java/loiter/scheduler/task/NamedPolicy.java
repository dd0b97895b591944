package loiter.scheduler.task;

import loiter.event.TaskOutcome;
import loiter.policy.Policy;
import loiter.policy.PolicyException;
import loiter.policy.Round;
import loiter.policy.RunningTask;
import loiter.policy.TaskSet;

/** Puts a policy's name on whatever it throws. */
public record NamedPolicy(String name, Policy policy) implements Policy {
    @Override
    public void schedule(Round round) {
        try {
            policy.schedule(round);
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw blame(round.now(), e);
        }
    }

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        guard(now, () -> policy.taskSetAdded(now, set));
    }

    @Override
    public void taskSetRemoved(long now, TaskSet set) {
        guard(now, () -> policy.taskSetRemoved(now, set));
    }

    @Override
    public void executorsChanged(long now, TaskSet set) {
        guard(now, () -> policy.executorsChanged(now, set));
    }

    @Override
    public void attemptEnded(long now, TaskSet set, RunningTask attempt, TaskOutcome outcome) {
        try { // not through guard, whose lambda would be an allocation for each task
            policy.attemptEnded(now, set, attempt, outcome);
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw blame(now, e);
        }
    }

    private void guard(long now, Runnable call) {
        try {
            call.run();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw blame(now, e);
        }
    }

    private PolicyException blame(long now, Throwable cause) {
        return new PolicyException(name, "failed at " + now + " ms", cause);
    }
}
