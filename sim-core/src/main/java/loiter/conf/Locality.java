package loiter.conf;

/** How near a task runs to its data, best first. */
public enum Locality {
    PROCESS_LOCAL,
    NODE_LOCAL,
    /** The task has no preferred location. Spark itself labels such an attempt {@code PROCESS_LOCAL}. */
    NO_PREF,
    RACK_LOCAL,
    ANY;

    public boolean isBetterThan(Locality other) {
        return ordinal() < other.ordinal();
    }

    /** Whether a task at this level runs away from every host that it prefers. */
    public boolean isRemote() {
        return NO_PREF.isBetterThan(this);
    }

    /** The label that Spark gives an attempt at this level. */
    public Locality sparkLabel() {
        return this == NO_PREF ? PROCESS_LOCAL : this;
    }
}
