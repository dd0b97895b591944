package loiter.scheduler.task;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.policy.TaskSet;
import loiter.scheduler.Backend;
import org.jspecify.annotations.Nullable;

/** Watches for a set with a task that is excluded everywhere, and aborts it unless a new executor comes in time. */
final class UnschedulableSets {
    private final Executors executors;
    private final Backend backend;
    private final BiConsumer<TaskSetRun, String> abort;
    private final boolean killsIdleExecutor;
    private final boolean allocatesDynamically;
    private final long timeout;
    private final Map<TaskSetRun, Backend.Killable> timers = new LinkedHashMap<>();

    /** Where the last search for a usable executor ended, which is where the next is likely to. */
    private int lastUsable;

    UnschedulableSets(SparkConf spark, Executors executors, Backend backend, BiConsumer<TaskSetRun, String> abort) {
        this.executors = executors;
        this.backend = backend;
        this.abort = abort;
        killsIdleExecutor = spark.get(SparkKeys.EXCLUDE_APPLICATION_ENABLED);
        allocatesDynamically = spark.get(SparkKeys.DYNAMIC_ENABLED);
        timeout = spark.get(SparkKeys.EXCLUDE_UNSCHEDULABLE_TASK_SET_TIMEOUT);
    }

    int count() {
        return timers.size();
    }

    /** Any launch shows that the application is moving, and stops all the timers. */
    void noteLaunch() {
        if (!timers.isEmpty()) {
            timers.values().forEach(Backend.Killable::kill);
            timers.clear();
        }
    }

    /** False if no set need be checked. Only those that are given have exclusions of their own. */
    boolean couldFindAny(Set<TaskSetRun> withExclusions) {
        for (TaskSetRun set : withExclusions) {
            if (!hasUsableExecutor(set.exclusions)) {
                return true;
            }
        }
        return !hasUsableExecutor(null);
    }

    /** Whether some executor may run any task of a set with these exclusions. */
    private boolean hasUsableExecutor(@Nullable SetExclusions exclusions) {
        for (int tried = 0; tried < executors.executorCount(); tried++) {
            ExecutorState executor = executors.get(lastUsable);
            if (isUsable(executor) && (exclusions == null || !exclusions.hasFailuresOn(executor.host))) {
                return true;
            }
            lastUsable = (lastUsable + 1) % executors.executorCount();
        }
        return false;
    }

    private static boolean isUsable(ExecutorState executor) {
        return executor.isAlive && !executor.isExcluded;
    }

    /** The set's next task if no live executor may run it, or else {@link TaskSet#NO_TASK}. */
    private int taskExcludedEverywhere(TaskSetRun set) {
        int task =
                executors.totalSlots() == 0 || hasUsableExecutor(set.exclusions) ? TaskSet.NO_TASK : set.topPending();
        boolean mayRun = task != TaskSet.NO_TASK
                && executors.all().stream()
                        .anyMatch(executor -> isUsable(executor) && set.canLaunch(task, executor.index));
        return mayRun ? TaskSet.NO_TASK : task;
    }

    /** Looks at a set that has launched nothing in its turn. */
    void check(TaskSetRun set) {
        int task = taskExcludedEverywhere(set);
        if (task == TaskSet.NO_TASK) {
            return;
        }
        String reason = set.describe(task) + " is excluded from every executor by spark.excludeOnFailure";
        Optional<ExecutorState> idle = executors.all().stream()
                .filter(executor -> !executor.isLost && executor.busySlots == 0)
                .findFirst();
        if (idle.isEmpty() && !allocatesDynamically) {
            abort.accept(set, reason);
        } else if (!timers.containsKey(set)) {
            if (killsIdleExecutor) {
                idle.ifPresent(executor -> backend.killExcluded(executor.index));
            }
            timers.put(set, backend.setAlarm(timeout, Backend.Alarm.ABORT_UNSCHEDULABLE_SET, () -> {
                timers.remove(set);
                abort.accept(set, reason);
            }));
        }
    }
}
