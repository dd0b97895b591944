package loiter.policy;

/** What the cluster manager tells a driver about the hosts. Rates are nominal, in bytes a second, and infinite where a scenario has no disks or links. */
public interface Machines {
    int NO_RACK = -1;

    int hostCount();

    /** The host's rack, or {@link #NO_RACK} if it has none or the manager does not tell. */
    int rackOf(int host);

    double diskRate(int host);

    double nicRate(int host);

    double uplinkRate();
}
