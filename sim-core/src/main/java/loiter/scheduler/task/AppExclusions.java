package loiter.scheduler.task;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.scheduler.Backend;

/** The executors and hosts that failures have ruled out for the whole application, each until a time-out has passed. */
final class AppExclusions {
    private final Executors executors;
    private final Backend backend;
    private final boolean enabled;
    private final boolean kills;
    private final boolean blamesFetches;
    private final boolean hasShuffleService;
    private final int tasksPerExecutor;
    private final int executorsPerHost;
    private final long timeout;

    /** When each of an executor's counted failures expires. */
    private final Map<ExecutorState, LongArrayList> failures = new HashMap<>();

    private final Map<ExecutorState, Long> executorsUntil = new LinkedHashMap<>();
    private final Map<Integer, Long> hostsUntil = new LinkedHashMap<>();

    /** When the next exclusion ends. It is lifted in the first round after that. */
    private long nextExpiry = Long.MAX_VALUE;

    AppExclusions(SparkConf spark, Executors executors, Backend backend) {
        this.executors = executors;
        this.backend = backend;
        enabled = spark.get(SparkKeys.EXCLUDE_APPLICATION_ENABLED);
        kills = spark.get(SparkKeys.EXCLUDE_KILL_EXCLUDED_EXECUTORS);
        blamesFetches = spark.get(SparkKeys.EXCLUDE_APPLICATION_FETCH_FAILURE_ENABLED);
        hasShuffleService = spark.get(SparkKeys.SHUFFLE_SERVICE_ENABLED);
        tasksPerExecutor = spark.get(SparkKeys.EXCLUDE_APPLICATION_MAX_FAILED_TASKS_PER_EXECUTOR);
        executorsPerHost = spark.get(SparkKeys.EXCLUDE_APPLICATION_MAX_FAILED_EXECUTORS_PER_NODE);
        timeout = Math.min(spark.get(SparkKeys.EXCLUDE_TIMEOUT), Long.MAX_VALUE / 2);
    }

    boolean isEnabled() {
        return enabled;
    }

    /** Failures count only once their set has succeeded, which shows that the tasks themselves were sound. */
    void setSucceeded(SetExclusions set, long now) {
        if (!enabled) {
            return;
        }
        set.failures().forEach((executor, tasks) -> {
            LongArrayList expiries = failures.computeIfAbsent(executor, first -> new LongArrayList());
            tasks.values().forEach(failure -> expiries.add(failure.lastMillis() + timeout));
            expiries.removeIf((long expiry) -> expiry < now);
            if (expiries.size() >= tasksPerExecutor && !executorsUntil.containsKey(executor)) {
                failures.remove(executor);
                exclude(executor, now);
                long onHost = executorsUntil.keySet().stream()
                        .filter(excluded -> excluded.host == executor.host)
                        .count();
                if (onHost >= executorsPerHost) {
                    excludeHost(executor.host, now);
                }
            }
        });
    }

    void fetchFailed(ExecutorState source, long now) {
        if (enabled && blamesFetches && hasShuffleService) {
            excludeHost(source.host, now);
        } else if (enabled && blamesFetches && !executorsUntil.containsKey(source)) {
            exclude(source, now);
        }
    }

    void executorLost(ExecutorState executor) {
        failures.remove(executor);
    }

    void liftExpired(long now) {
        if (now <= nextExpiry) {
            return;
        }
        hostsUntil.forEach((host, until) -> {
            if (until < now) {
                backend.hostExcluded(host, false);
            }
        });
        hostsUntil.values().removeIf(until -> until < now);
        executorsUntil.values().removeIf(until -> until < now);
        executors.all().forEach(this::apply);
        nextExpiry = Stream.concat(executorsUntil.values().stream(), hostsUntil.values().stream())
                .reduce(Long.MAX_VALUE, Math::min);
    }

    /** Keeps the executor out of rounds for as long as it or its host is excluded. */
    void apply(ExecutorState executor) {
        executors.setExcluded(executor, executorsUntil.containsKey(executor) || hostsUntil.containsKey(executor.host));
    }

    private void exclude(ExecutorState executor, long now) {
        executorsUntil.put(executor, now + timeout);
        shutOut(executor, now);
    }

    private void excludeHost(int host, long now) {
        if (hostsUntil.putIfAbsent(host, now + timeout) == null) {
            nextExpiry = Math.min(nextExpiry, now + timeout);
            backend.hostExcluded(host, true);
            executors.aliveOnHost(host).forEach(executor -> shutOut(executor, now));
        }
    }

    private void shutOut(ExecutorState executor, long now) {
        nextExpiry = Math.min(nextExpiry, now + timeout);
        apply(executor);
        if (kills && executor.isAlive) {
            backend.killExcluded(executor.index);
        }
    }
}
