package loiter.policy;

/** An application's executors. */
public interface ClusterView {
    Machines machines();

    /** All that have ever joined. */
    int executorCount();

    int hostOf(int executor);

    /** How many tasks the executor runs at once, or 0 if it has gone. */
    int slots(int executor);

    /** The slots of the live executors on the host. */
    int slotsOnHost(int host);

    int totalSlots();

    /** The free slots of all executors, whether or not this round offers them. */
    int freeSlots();
}
