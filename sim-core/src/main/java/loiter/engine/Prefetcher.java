package loiter.engine;

/**
 * Reads the memory that steps will need, shortly before they run. In a large run it has left the processor's cache, and a
 * step would wait for one piece after another. Read in loops over many steps, the pieces arrive together, and the shorter
 * a loop's body, the more of them do. Nothing but speed depends on it.
 */
public interface Prefetcher {
    /** The most steps that are touched together. */
    int BATCH = 64;

    /** Whether so many steps of this kind outgrow the cache. */
    boolean isNeededFor(Step sample, int scheduled);

    /** Changes nothing, and returns any sum of what it has read. Some of the steps may have been cancelled. */
    long touch(Step[] steps, int count);
}
