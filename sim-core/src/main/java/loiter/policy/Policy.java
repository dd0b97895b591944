package loiter.policy;

import loiter.event.TaskOutcome;

/** Decides which pending task gets which free slot. Each application of each run has an instance of its own. */
public interface Policy {
    /** Launches whatever should start now. Called whenever a slot is offered and some task set may want it. */
    void schedule(Round round);

    default void taskSetAdded(long now, TaskSet set) {}

    /** The set will launch nothing more, and its last attempt has ended. */
    default void taskSetRemoved(long now, TaskSet set) {}

    /** An executor has joined or left, which may change the levels that the set can use. */
    default void executorsChanged(long now, TaskSet set) {}

    /** The attempt is valid only during the call. */
    default void attemptEnded(long now, TaskSet set, RunningTask attempt, TaskOutcome outcome) {}
}
