package loiter.policy;

import loiter.event.StageInfo;

/** A stage that a job has yet to start. {@link StageInfo#parents} says what it waits for. */
public record WaitingStage(StageInfo stage, int tasks) {}
