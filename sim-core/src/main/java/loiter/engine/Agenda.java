package loiter.engine;

import org.jspecify.annotations.Nullable;

/** The virtual clock and the steps that are due. The next step is always the one with the lowest time, phase and rank. */
public final class Agenda {
    private static final int PHASE_SHIFT = 56;

    /** Above every rank that a caller gives, so that unranked steps follow in order of scheduling. */
    private long nextRank = 1L << (PHASE_SHIFT - 1);

    private final StepQueue queue;
    private long now;
    private long nowMillis;

    /** The highest order that has run at this instant. */
    private long furthest = -1;

    private int scheduled;
    private int ticks;

    public Agenda() {
        this(null);
    }

    public Agenda(@Nullable Prefetcher prefetcher) {
        queue = new StepQueue(prefetcher);
    }

    /** In nanoseconds. */
    public long now() {
        return now;
    }

    public long nowMillis() {
        return nowMillis;
    }

    /**
     * Schedules the step, or moves it if it is scheduled. A time past {@link Time#NEVER} counts as that. No other step of
     * that time and phase may have the same rank.
     */
    public void schedule(Step step, long time, Phase phase, long rank) {
        if (time < now) {
            throw new IllegalArgumentException("a step at " + time + " ns is in the past at " + now + " ns");
        }
        cancel(step);
        step.time = Math.min(time, Time.NEVER);
        step.order = (long) phase.ordinal() << PHASE_SHIFT | rank;
        step.isTick = phase.isTick();
        queue.add(step, now);
        scheduled++;
        if (step.isTick) {
            ticks++;
        }
    }

    /** Schedules the step after all that are already due at that time in that phase. */
    public void schedule(Step step, long time, Phase phase) {
        schedule(step, time, phase, nextRank++);
    }

    /** For what happens too seldom to need a step of its own. The result serves to cancel it. */
    public Step at(long time, Phase phase, Runnable action) {
        Step step = Step.of(action);
        schedule(step, time, phase);
        return step;
    }

    /** Does nothing to a step that is not scheduled. */
    public void cancel(Step step) {
        if (step.isScheduled()) {
            queue.remove(step);
            unscheduled(step);
        }
    }

    private void unscheduled(Step step) {
        step.place = Step.UNSCHEDULED;
        scheduled--;
        if (step.isTick) {
            ticks--;
        }
    }

    /** Whether a step of this phase or a later one has run at this instant. */
    public boolean hasReached(Phase phase) {
        return furthest >> PHASE_SHIFT >= phase.ordinal();
    }

    /** Whether anything but ticks is scheduled. */
    public boolean hasWork() {
        return scheduled > ticks;
    }

    /** Moves the clock to the next step and runs it. Returns false if there is none. */
    public boolean runNext() {
        if (scheduled == 0) {
            return false;
        }
        Step step = queue.takeFirst(now);
        unscheduled(step);
        furthest = step.time == now ? Math.max(furthest, step.order) : step.order;
        now = step.time;
        nowMillis = Time.toMillis(now);
        step.run();
        return true;
    }
}
