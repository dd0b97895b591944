package loiter.conf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Every Spark setting that Loiter models. Times are milliseconds and sizes are bytes. */
public final class SparkKeys {
    /** The default of a time-out that never comes, about 68 years. */
    public static final long FOR_EVER = Integer.MAX_VALUE * 1000L;

    private static final long MIB = 1 << 20;

    private static final Syntax<Boolean> FLAG = new Syntax.Flag();
    private static final Syntax<Integer> COUNT = new Syntax.Whole(0);
    private static final Syntax<Integer> POSITIVE = new Syntax.Whole(1);
    private static final Syntax<Double> FACTOR = new Syntax.Real(0, Double.MAX_VALUE, "of at least 0");
    private static final Syntax<Double> SHARE = new Syntax.Real(0, 1, "from 0 to 1");
    private static final Syntax<Double> POSITIVE_SHARE = new Syntax.Real(Double.MIN_VALUE, 1, "above 0 and up to 1");
    private static final Syntax<Long> MILLIS = new Syntax.Duration(TimeUnit.MILLISECONDS, 0);
    private static final Syntax<Long> PERIOD = new Syntax.Duration(TimeUnit.MILLISECONDS, 1);
    private static final Syntax<Long> SECONDS = new Syntax.Duration(TimeUnit.SECONDS, 0);
    private static final Syntax<Long> PERIOD_IN_SECONDS = new Syntax.Duration(TimeUnit.SECONDS, 1000);
    private static final Syntax<Long> BYTES = new Syntax.Size(1, 0);
    private static final Syntax<Long> MEBIBYTES = new Syntax.Size(MIB, 0);

    private static final List<Key<?>> ALL = new ArrayList<>();
    private static final Map<String, Key<?>> BY_NAME = new LinkedHashMap<>();

    // Delay scheduling
    public static final Key<Long> LOCALITY_WAIT = add(Key.of("spark.locality.wait", MILLIS, 3000L));
    public static final Key<Long> LOCALITY_WAIT_PROCESS = add(LOCALITY_WAIT.follower("spark.locality.wait.process"));
    public static final Key<Long> LOCALITY_WAIT_NODE = add(LOCALITY_WAIT.follower("spark.locality.wait.node"));
    public static final Key<Long> LOCALITY_WAIT_RACK = add(LOCALITY_WAIT.follower("spark.locality.wait.rack"));
    /** The waits of the three levels that have one, best first. */
    public static final List<Key<Long>> LEVEL_WAITS =
            List.of(LOCALITY_WAIT_PROCESS, LOCALITY_WAIT_NODE, LOCALITY_WAIT_RACK);

    public static final Key<Boolean> LOCALITY_WAIT_LEGACY_RESET_ON_TASK_LAUNCH =
            add(Key.of("spark.locality.wait.legacyResetOnTaskLaunch", FLAG, false)
                    .since(3, 1)
                    .before(3, 1, true));
    public static final Key<Boolean> SHUFFLE_REDUCE_LOCALITY_ENABLED =
            add(Key.of("spark.shuffle.reduceLocality.enabled", FLAG, true));

    // Offers
    public static final Key<SchedulingMode> SCHEDULER_MODE = add(
            Key.of("spark.scheduler.mode", new Syntax.OneOf<>(List.of(SchedulingMode.values())), SchedulingMode.FIFO));
    public static final Key<Optional<String>> SCHEDULER_ALLOCATION_FILE =
            add(Key.optional("spark.scheduler.allocation.file", new Syntax.Text()));
    public static final Key<Long> SCHEDULER_REVIVE_INTERVAL =
            add(Key.of("spark.scheduler.revive.interval", PERIOD, 1000L));
    /** Unset, it is 0 under the standalone manager and 0.8 under the others. */
    public static final Key<Optional<Double>> SCHEDULER_MIN_REGISTERED_RESOURCES_RATIO =
            add(Key.optional("spark.scheduler.minRegisteredResourcesRatio", FACTOR));

    public static final Key<Long> SCHEDULER_MAX_REGISTERED_RESOURCES_WAITING_TIME =
            add(Key.of("spark.scheduler.maxRegisteredResourcesWaitingTime", MILLIS, 30_000L));
    public static final Key<Double> TASK_CPUS = add(Key.of("spark.task.cpus", new Syntax.Cpus(), 1.0));

    // Failures and results
    public static final Key<Integer> TASK_MAX_FAILURES = add(Key.of("spark.task.maxFailures", POSITIVE, 4));
    public static final Key<Integer> STAGE_MAX_CONSECUTIVE_ATTEMPTS =
            add(Key.of("spark.stage.maxConsecutiveAttempts", POSITIVE, 4));
    public static final Key<Integer> STAGE_MAX_ATTEMPTS =
            add(Key.of("spark.stage.maxAttempts", POSITIVE, Integer.MAX_VALUE).since(3, 5));
    public static final Key<Boolean> STAGE_IGNORE_DECOMMISSION_FETCH_FAILURE =
            add(Key.of("spark.stage.ignoreDecommissionFetchFailure", FLAG, true)
                    .since(3, 4)
                    .before(4, 0, false));
    public static final Key<Boolean> FILES_FETCH_FAILURE_UNREGISTER_OUTPUT_ON_HOST =
            add(Key.of("spark.files.fetchFailure.unRegisterOutputOnHost", FLAG, false));
    public static final Key<Long> DRIVER_MAX_RESULT_SIZE = add(Key.of("spark.driver.maxResultSize", BYTES, 1024 * MIB));
    public static final Key<Long> TASK_MAX_DIRECT_RESULT_SIZE =
            add(Key.of("spark.task.maxDirectResultSize", BYTES, MIB));
    public static final Key<Long> RPC_MESSAGE_MAX_SIZE =
            add(Key.of("spark.rpc.message.maxSize", new Syntax.Bare(MIB), 128 * MIB));

    // Shuffles
    public static final Key<Boolean> SHUFFLE_SERVICE_ENABLED =
            add(Key.of("spark.shuffle.service.enabled", FLAG, false));
    public static final Key<Boolean> SHUFFLE_SERVICE_FETCH_RDD_ENABLED =
            add(Key.of("spark.shuffle.service.fetch.rdd.enabled", FLAG, false).since(3, 0));
    public static final Key<Integer> SHUFFLE_IO_MAX_RETRIES = add(Key.of("spark.shuffle.io.maxRetries", COUNT, 3));
    public static final Key<Long> SHUFFLE_IO_RETRY_WAIT = add(Key.of("spark.shuffle.io.retryWait", SECONDS, 5000L));

    // Speculation
    public static final Key<Boolean> SPECULATION = add(Key.of("spark.speculation", FLAG, false));
    public static final Key<Long> SPECULATION_INTERVAL = add(Key.of("spark.speculation.interval", PERIOD, 100L));
    public static final Key<Double> SPECULATION_QUANTILE =
            add(Key.of("spark.speculation.quantile", SHARE, 0.9).before(4, 0, 0.75));
    public static final Key<Double> SPECULATION_MULTIPLIER =
            add(Key.of("spark.speculation.multiplier", FACTOR, 3.0).before(4, 0, 1.5));
    public static final Key<Long> SPECULATION_MIN_TASK_RUNTIME =
            add(Key.of("spark.speculation.minTaskRuntime", MILLIS, 100L).since(3, 2));
    public static final Key<Optional<Long>> SPECULATION_TASK_DURATION_THRESHOLD = add(
            Key.optional("spark.speculation.task.duration.threshold", MILLIS).since(3, 0));

    // Exclusion
    public static final Key<Boolean> EXCLUDE_ENABLED =
            addExclusion(Key.of("spark.excludeOnFailure.enabled", FLAG, false));
    public static final Key<Boolean> EXCLUDE_APPLICATION_ENABLED = add(EXCLUDE_ENABLED
            .follower("spark.excludeOnFailure.application.enabled")
            .since(4, 0));
    public static final Key<Boolean> EXCLUDE_TASK_AND_STAGE_ENABLED = add(EXCLUDE_ENABLED
            .follower("spark.excludeOnFailure.taskAndStage.enabled")
            .since(4, 0));
    public static final Key<Integer> EXCLUDE_TASK_MAX_TASK_ATTEMPTS_PER_EXECUTOR =
            addExclusion(Key.of("spark.excludeOnFailure.task.maxTaskAttemptsPerExecutor", POSITIVE, 1));
    public static final Key<Integer> EXCLUDE_TASK_MAX_TASK_ATTEMPTS_PER_NODE =
            addExclusion(Key.of("spark.excludeOnFailure.task.maxTaskAttemptsPerNode", POSITIVE, 2));
    public static final Key<Integer> EXCLUDE_STAGE_MAX_FAILED_TASKS_PER_EXECUTOR =
            addExclusion(Key.of("spark.excludeOnFailure.stage.maxFailedTasksPerExecutor", POSITIVE, 2));
    public static final Key<Integer> EXCLUDE_STAGE_MAX_FAILED_EXECUTORS_PER_NODE =
            addExclusion(Key.of("spark.excludeOnFailure.stage.maxFailedExecutorsPerNode", POSITIVE, 2));
    public static final Key<Integer> EXCLUDE_APPLICATION_MAX_FAILED_TASKS_PER_EXECUTOR =
            addExclusion(Key.of("spark.excludeOnFailure.application.maxFailedTasksPerExecutor", POSITIVE, 2));
    public static final Key<Integer> EXCLUDE_APPLICATION_MAX_FAILED_EXECUTORS_PER_NODE =
            addExclusion(Key.of("spark.excludeOnFailure.application.maxFailedExecutorsPerNode", POSITIVE, 2));
    public static final Key<Boolean> EXCLUDE_APPLICATION_FETCH_FAILURE_ENABLED =
            addExclusion(Key.of("spark.excludeOnFailure.application.fetchFailure.enabled", FLAG, false));
    public static final Key<Long> EXCLUDE_TIMEOUT =
            addExclusion(Key.of("spark.excludeOnFailure.timeout", PERIOD, 3_600_000L));
    public static final Key<Boolean> EXCLUDE_KILL_EXCLUDED_EXECUTORS =
            addExclusion(Key.of("spark.excludeOnFailure.killExcludedExecutors", FLAG, false));
    public static final Key<Long> EXCLUDE_UNSCHEDULABLE_TASK_SET_TIMEOUT =
            addExclusion(Key.of("spark.scheduler.excludeOnFailure.unschedulableTaskSetTimeout", SECONDS, 120_000L));

    // Noticing a loss
    public static final Key<Long> EXECUTOR_HEARTBEAT_INTERVAL =
            add(Key.of("spark.executor.heartbeatInterval", PERIOD, 10_000L));
    public static final Key<Long> NETWORK_TIMEOUT = add(Key.of("spark.network.timeout", PERIOD_IN_SECONDS, 120_000L));
    public static final Key<Long> STORAGE_BLOCK_MANAGER_HEARTBEAT_TIMEOUT_MS = add(NETWORK_TIMEOUT
            .follower("spark.storage.blockManagerHeartbeatTimeoutMs", PERIOD)
            .since(3, 1)
            .formerly("spark.storage.blockManagerSlaveTimeoutMs"));
    public static final Key<Long> NETWORK_TIMEOUT_INTERVAL =
            add(Key.of("spark.network.timeoutInterval", PERIOD, 60_000L));
    public static final Key<Long> STANDALONE_EXECUTOR_REMOVE_DELAY_ON_DISCONNECTION =
            add(Key.of("spark.standalone.executorRemoveDelayOnDisconnection", MILLIS, 5000L)
                    .since(3, 4)
                    .before(3, 4, 0L));
    public static final Key<Long> WORKER_TIMEOUT = add(Key.of("spark.worker.timeout", new Syntax.Bare(1000), 60_000L));

    // Decommissioning
    public static final Key<Boolean> DECOMMISSION_ENABLED =
            add(Key.of("spark.decommission.enabled", FLAG, false).since(3, 1));
    public static final Key<Boolean> STORAGE_DECOMMISSION_ENABLED =
            add(Key.of("spark.storage.decommission.enabled", FLAG, false).since(3, 1));
    public static final Key<Optional<Long>> EXECUTOR_DECOMMISSION_KILL_INTERVAL = add(
            Key.optional("spark.executor.decommission.killInterval", SECONDS).since(3, 1));
    public static final Key<Optional<Long>> EXECUTOR_DECOMMISSION_FORCE_KILL_TIMEOUT =
            add(Key.optional("spark.executor.decommission.forceKillTimeout", SECONDS)
                    .since(3, 2));

    // Executors
    public static final Key<Optional<Integer>> CORES_MAX = add(Key.optional("spark.cores.max", POSITIVE));
    public static final Key<Optional<Integer>> EXECUTOR_INSTANCES =
            add(Key.optional("spark.executor.instances", COUNT));
    public static final Key<Optional<Integer>> EXECUTOR_CORES = add(Key.optional("spark.executor.cores", POSITIVE));
    public static final Key<Long> EXECUTOR_MEMORY =
            add(Key.of("spark.executor.memory", new Syntax.Size(MIB, 450 * MIB), 1024 * MIB));
    public static final Key<Optional<Long>> EXECUTOR_MEMORY_OVERHEAD = add(
            Key.optional("spark.executor.memoryOverhead", MEBIBYTES).formerly("spark.yarn.executor.memoryOverhead"));
    public static final Key<Double> EXECUTOR_MEMORY_OVERHEAD_FACTOR =
            add(Key.of("spark.executor.memoryOverheadFactor", FACTOR, 0.1).since(3, 3));
    public static final Key<Long> EXECUTOR_MIN_MEMORY_OVERHEAD =
            add(Key.of("spark.executor.minMemoryOverhead", MEBIBYTES, 384 * MIB).since(4, 0));

    // The standalone master
    public static final Key<Boolean> DEPLOY_SPREAD_OUT_APPS =
            add(Key.of("spark.deploy.spreadOutApps", FLAG, true).since(4, 0).formerly("spark.deploy.spreadOut"));
    public static final Key<WorkerSelection> DEPLOY_WORKER_SELECTION_POLICY = add(Key.of(
                    "spark.deploy.workerSelectionPolicy",
                    new Syntax.OneOf<>(List.of(WorkerSelection.values())),
                    WorkerSelection.CORES_FREE_DESC)
            .since(4, 0));
    public static final Key<Integer> DEPLOY_DEFAULT_CORES =
            add(Key.of("spark.deploy.defaultCores", POSITIVE, Integer.MAX_VALUE));
    public static final Key<Integer> DEPLOY_MAX_EXECUTOR_RETRIES =
            add(Key.of("spark.deploy.maxExecutorRetries", new Syntax.Whole(Integer.MIN_VALUE), 10));
    public static final Key<RecoveryMode> DEPLOY_RECOVERY_MODE = add(
            Key.of("spark.deploy.recoveryMode", new Syntax.OneOf<>(List.of(RecoveryMode.values())), RecoveryMode.NONE));
    public static final Key<Long> DEPLOY_RECOVERY_TIMEOUT = add(WORKER_TIMEOUT
            .follower("spark.deploy.recoveryTimeout", PERIOD_IN_SECONDS)
            .since(4, 0));

    // Dynamic allocation
    public static final Key<Boolean> DYNAMIC_ENABLED = add(Key.of("spark.dynamicAllocation.enabled", FLAG, false));
    public static final Key<Double> DYNAMIC_EXECUTOR_ALLOCATION_RATIO =
            add(Key.of("spark.dynamicAllocation.executorAllocationRatio", POSITIVE_SHARE, 1.0));
    public static final Key<Integer> DYNAMIC_MIN_EXECUTORS =
            add(Key.of("spark.dynamicAllocation.minExecutors", COUNT, 0));
    public static final Key<Integer> DYNAMIC_INITIAL_EXECUTORS =
            add(DYNAMIC_MIN_EXECUTORS.follower("spark.dynamicAllocation.initialExecutors"));
    public static final Key<Integer> DYNAMIC_MAX_EXECUTORS =
            add(Key.of("spark.dynamicAllocation.maxExecutors", POSITIVE, Integer.MAX_VALUE));
    public static final Key<Long> DYNAMIC_SCHEDULER_BACKLOG_TIMEOUT =
            add(Key.of("spark.dynamicAllocation.schedulerBacklogTimeout", PERIOD_IN_SECONDS, 1000L));
    public static final Key<Long> DYNAMIC_SUSTAINED_SCHEDULER_BACKLOG_TIMEOUT =
            add(DYNAMIC_SCHEDULER_BACKLOG_TIMEOUT.follower("spark.dynamicAllocation.sustainedSchedulerBacklogTimeout"));
    public static final Key<Long> DYNAMIC_EXECUTOR_IDLE_TIMEOUT =
            add(Key.of("spark.dynamicAllocation.executorIdleTimeout", SECONDS, 60_000L));
    public static final Key<Long> DYNAMIC_CACHED_EXECUTOR_IDLE_TIMEOUT =
            add(Key.of("spark.dynamicAllocation.cachedExecutorIdleTimeout", SECONDS, FOR_EVER));
    public static final Key<Boolean> DYNAMIC_SHUFFLE_TRACKING_ENABLED =
            add(Key.of("spark.dynamicAllocation.shuffleTracking.enabled", FLAG, true)
                    .since(3, 0)
                    .before(3, 4, false));
    public static final Key<Long> DYNAMIC_SHUFFLE_TRACKING_TIMEOUT =
            add(Key.of("spark.dynamicAllocation.shuffleTracking.timeout", MILLIS, FOR_EVER)
                    .since(3, 0));

    // Storage
    public static final Key<Double> MEMORY_FRACTION = add(Key.of("spark.memory.fraction", POSITIVE_SHARE, 0.6));
    public static final Key<Boolean> STORAGE_REPLICATION_PROACTIVE =
            add(Key.of("spark.storage.replication.proactive", FLAG, true).before(3, 2, false));

    private SparkKeys() {}

    public static List<Key<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    /** Every name that {@link #named} knows. */
    public static List<String> names() {
        return List.copyOf(BY_NAME.keySet());
    }

    /** The key that has or had this name in some version, or null if Loiter models none. */
    public static @Nullable Key<?> named(String name) {
        return BY_NAME.get(name);
    }

    private static <T> Key<T> add(Key<T> key) {
        ALL.add(key);
        for (String name : key.names()) {
            BY_NAME.put(name, key);
        }
        return key;
    }

    /** Spark 3.1 renamed these keys, and 4.1 stopped reading the old names. */
    private static <T> Key<T> addExclusion(Key<T> key) {
        String oldName = key.name().replace("excludeOnFailure", "blacklist").replace("Excluded", "Blacklisted");
        return add(key.since(3, 1).formerly(oldName, new SparkVersion(4, 1)));
    }
}
