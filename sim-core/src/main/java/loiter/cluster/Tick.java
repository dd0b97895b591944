package loiter.cluster;

import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;

/** A timer on a fixed grid of times. It is set only while it has something to do, so an idle stretch costs nothing. */
public final class Tick extends Step {
    private final Agenda agenda;
    private final Phase phase;
    private final long rank;
    private final long origin;
    private final long interval;
    private final Runnable action;

    /** The grid is the origin plus every multiple of the interval. */
    public Tick(Agenda agenda, Phase phase, long rank, long origin, long interval, Runnable action) {
        this.agenda = agenda;
        this.phase = phase;
        this.rank = rank;
        this.origin = origin;
        this.interval = interval;
        this.action = action;
    }

    /** Sets the timer for the first point of the grid, from that time on, that has not had its turn. */
    public void setFrom(long time) {
        long now = agenda.now();
        long from = Math.max(origin, time > now ? time : agenda.hasReached(phase) ? now + 1 : now);
        long due = from + Math.floorMod(origin - from, interval);
        if (due < Time.NEVER) {
            agenda.schedule(this, due, phase, rank);
        }
    }

    @Override
    protected void run() {
        action.run();
    }
}
