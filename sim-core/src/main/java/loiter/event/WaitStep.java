package loiter.event;

/** What happened to a task set's wait for locality. */
public enum WaitStep {
    /** The level is one that the set can use. Reported for each such level whenever they are worked out. */
    VALID,
    /** The set turned down a free slot while it allowed only this level. Reported once for each round that asks it. */
    REFUSED,
    /** A wait ran out, and the set now allows this level. */
    EXPIRED,
    /** No pending task could use the better levels, so the set now allows this one. */
    EXHAUSTED,
    /** A launch restarted the timer at this level. Reported only if it undid some waiting. */
    RESET
}
