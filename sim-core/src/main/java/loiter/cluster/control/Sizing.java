package loiter.cluster.control;

import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.scenario.Cluster;
import loiter.scenario.Limits;
import loiter.scenario.Quantity;
import loiter.scenario.Scenario;

/**
 * The executors that an application's settings ask for.
 *
 * @param cores those of one executor, or {@link #ANY} for as many as it is given
 * @param heap that of one executor, or {@link #ANY} for the part of its host's memory that goes with its cores
 * @param memory what a host must have free for one: the heap, and the overhead where the manager counts it
 */
record Sizing(int cores, long heap, long memory, int maxExecutors, long maxCores) {
    static final int ANY = 0;
    static final int UNLIMITED = Integer.MAX_VALUE;

    private static final long MIB = 1 << 20;

    static Sizing of(SparkConf spark, Scenario scenario) {
        boolean fillsHosts = !isSized(spark, scenario.cluster());
        long heap = fillsHosts ? ANY : spark.get(SparkKeys.EXECUTOR_MEMORY);
        // A log does not tell how much memory its hosts had.
        boolean countsMemory = !fillsHosts && scenario.recorded() == null;
        if (scenario.cluster().manager() == Cluster.Manager.STANDALONE) {
            int maxCores = spark.get(SparkKeys.CORES_MAX).orElse(spark.get(SparkKeys.DEPLOY_DEFAULT_CORES));
            return new Sizing(
                    spark.get(SparkKeys.EXECUTOR_CORES).orElse(ANY),
                    heap,
                    countsMemory ? heap : 0,
                    UNLIMITED,
                    maxCores == UNLIMITED ? Long.MAX_VALUE : maxCores);
        }
        return new Sizing(
                spark.get(SparkKeys.EXECUTOR_CORES).orElse(fillsHosts ? ANY : 1),
                heap,
                countsMemory ? heap + overhead(spark, heap) : 0,
                spark.get(SparkKeys.EXECUTOR_INSTANCES).orElse(UNLIMITED),
                Long.MAX_VALUE);
    }

    /** Whether the application sets a key that counts on this cluster. One that does not must change nothing. */
    private static boolean isSized(SparkConf spark, Cluster cluster) {
        if (!cluster.executors().isEmpty()) {
            return spark.isSet(SparkKeys.EXECUTOR_MEMORY);
        }
        boolean hasShape = spark.isSet(SparkKeys.EXECUTOR_CORES) || spark.isSet(SparkKeys.EXECUTOR_MEMORY);
        if (cluster.manager() == Cluster.Manager.STANDALONE) {
            return hasShape;
        }
        return hasShape
                || spark.isSet(SparkKeys.EXECUTOR_INSTANCES)
                || spark.isSet(SparkKeys.EXECUTOR_MEMORY_OVERHEAD)
                || spark.isSet(SparkKeys.EXECUTOR_MEMORY_OVERHEAD_FACTOR)
                || spark.isSet(SparkKeys.EXECUTOR_MIN_MEMORY_OVERHEAD);
    }

    private static long overhead(SparkConf spark, long heap) {
        double byFactor = Math.floor(spark.get(SparkKeys.EXECUTOR_MEMORY_OVERHEAD_FACTOR) * heap / MIB) * MIB;
        long usual =
                Math.max((long) Math.min(byFactor, Limits.BYTES), spark.get(SparkKeys.EXECUTOR_MIN_MEMORY_OVERHEAD));
        return spark.get(SparkKeys.EXECUTOR_MEMORY_OVERHEAD).orElse(usual);
    }

    /** The part of the host's memory that goes with that many of its cores. */
    static long shareOf(Cluster.Host host, int cores) {
        return cores >= host.cores() ? host.memory() : (long) ((double) host.memory() * cores / host.cores());
    }

    /** The fewest cores with which an executor starts. */
    int leastCores() {
        return Math.max(1, cores);
    }

    boolean fitsIn(int freeCores, long freeMemory) {
        return freeCores >= leastCores() && (memory == 0 || freeMemory >= memory);
    }

    String describe() {
        String size = Quantity.SIZE.format((double) memory);
        String withOverhead = memory > heap ? ", overhead included" : "";
        return leastCores()
                + (leastCores() == 1 ? " core" : " cores")
                + (memory == 0 ? "" : " and " + size + " of memory" + withOverhead);
    }
}
