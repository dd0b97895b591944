package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;

/** Where one set's tasks have failed, and which executors and hosts that rules out, for a task or for the whole set. */
final class SetExclusions {
    private final Limits limits;

    /** For each executor, in order of its first failure: how often and when last each task failed there. */
    private final Map<ExecutorState, Map<Integer, Failures>> failures = new LinkedHashMap<>();

    private final Long2IntOpenHashMap failuresByHostAndTask = new Long2IntOpenHashMap();
    private final IntSet hostsWithFailures = new IntOpenHashSet();
    private final Int2IntOpenHashMap excludedExecutorsByHost = new Int2IntOpenHashMap();

    /** Each limit is reached at that count. Limits that are not enforced still feed the application's exclusions. */
    record Limits(
            boolean enforced,
            int attemptsPerExecutor,
            int attemptsPerHost,
            int tasksPerExecutor,
            int executorsPerHost) {

        static Limits of(SparkConf spark) {
            return new Limits(
                    spark.get(SparkKeys.EXCLUDE_TASK_AND_STAGE_ENABLED),
                    spark.get(SparkKeys.EXCLUDE_TASK_MAX_TASK_ATTEMPTS_PER_EXECUTOR),
                    spark.get(SparkKeys.EXCLUDE_TASK_MAX_TASK_ATTEMPTS_PER_NODE),
                    spark.get(SparkKeys.EXCLUDE_STAGE_MAX_FAILED_TASKS_PER_EXECUTOR),
                    spark.get(SparkKeys.EXCLUDE_STAGE_MAX_FAILED_EXECUTORS_PER_NODE));
        }
    }

    record Failures(int count, long lastMillis) {}

    SetExclusions(Limits limits) {
        this.limits = limits;
    }

    void noteFailure(int task, ExecutorState executor, long now) {
        boolean wasExcluded = hasTooManyFailedTasks(executor);
        failures.computeIfAbsent(executor, first -> new LinkedHashMap<>())
                .merge(task, new Failures(1, now), (earlier, latest) -> new Failures(earlier.count() + 1, now));
        failuresByHostAndTask.addTo(key(executor.host, task), 1);
        hostsWithFailures.add(executor.host);
        if (!wasExcluded && hasTooManyFailedTasks(executor)) {
            excludedExecutorsByHost.addTo(executor.host, 1);
        }
    }

    Map<ExecutorState, Map<Integer, Failures>> failures() {
        return failures;
    }

    boolean hasFailuresOn(int host) {
        return hostsWithFailures.contains(host);
    }

    boolean excludesSet(ExecutorState executor) {
        return limits.enforced()
                && (hasTooManyFailedTasks(executor)
                        || excludedExecutorsByHost.get(executor.host) >= limits.executorsPerHost());
    }

    boolean excludesTask(int task, ExecutorState executor) {
        int onHost = limits.enforced() ? failuresByHostAndTask.get(key(executor.host, task)) : 0;
        Failures there =
                onHost == 0 ? null : failures.getOrDefault(executor, Map.of()).get(task);
        return (onHost > 0 && onHost >= limits.attemptsPerHost())
                || (there != null && there.count() >= limits.attemptsPerExecutor());
    }

    private boolean hasTooManyFailedTasks(ExecutorState executor) {
        Map<Integer, Failures> there = failures.get(executor);
        return there != null && there.size() >= limits.tasksPerExecutor();
    }

    private static long key(int host, int task) {
        return (long) host << Integer.SIZE | task;
    }
}
