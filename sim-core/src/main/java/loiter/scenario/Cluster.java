package loiter.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The machines, and who places executors on them.
 *
 * @param executors pinned executors; if there are none, the manager places them
 * @param uplink the rate of each rack's link to the core, in each direction
 * @param startup from asking for an executor to its first offer
 */
public record Cluster(
        Manager manager, List<Host> hosts, List<PinnedExecutor> executors, double uplink, Distribution startup) {

    public static final long DEFAULT_MEMORY = 32L << 30;
    public static final double DEFAULT_DISK = 500e6;
    public static final double DEFAULT_NIC = 10e9 / Byte.SIZE;
    public static final double DEFAULT_UPLINK = 40e9 / Byte.SIZE;

    /** The cluster manager. Only under YARN does the scheduler see racks. */
    public enum Manager {
        YARN,
        STANDALONE,
        KUBERNETES
    }

    /**
     * A machine.
     *
     * @param rack null for a host that the scheduler sees in no rack; such hosts share one switch
     * @param cores 0 for a host that only stores data
     * @param slowness a factor on the compute time of its tasks
     * @param price of an hour
     * @param at when it joins; a host that joins late holds no drawn replicas
     */
    public record Host(
            String name,
            @Nullable String rack,
            int cores,
            long memory,
            double disk,
            double nic,
            double slowness,
            @Nullable Double price,
            long at) {}

    /**
     * An executor that joins at a given time and is never relaunched. A null app means the first.
     *
     * @param atStage the RDD from the first submission of whose stage {@code at} counts; the start of the run if null
     * @param until from when it is released as soon as it is idle, with its data kept; never if null
     * @param untilStage the same for {@code until}
     */
    public record PinnedExecutor(
            String id,
            String host,
            int cores,
            long at,
            @Nullable String atStage,
            @Nullable Long until,
            @Nullable String untilStage,
            @Nullable String app) {

        /** One that stays, in the first application. */
        public PinnedExecutor(String id, String host, int cores, long at) {
            this(id, host, cores, at, null, null, null, null);
        }
    }
}
