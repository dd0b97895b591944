package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import loiter.event.TaskOutcome;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedStage;
import loiter.eventlog.read.LoggedTask;
import loiter.scenario.Distribution;
import org.jspecify.annotations.Nullable;

/** What one stage did in the log: an attempt that stands for each partition, and those that went wrong before it. */
final class StageSamples {
    final LoggedStage stage;

    /** In order of launch. */
    final List<Sample> samples = new ArrayList<>();

    /** For each partition, how long each failed attempt lasted. */
    final Map<Integer, List<Long>> failures = new TreeMap<>();

    /** For each partition whose speculative copy won, how much longer the original would have taken. */
    final Map<Integer, Long> stalls = new TreeMap<>();

    /** The hosts whose speed in this stage differs from their usual one. */
    final Map<String, Double> slowness = new TreeMap<>();

    /** The driver's time from when the stage could start until its tasks were on offer. */
    long planningMillis;

    /** When that was over. */
    long offered;

    double firstWaveMillis;

    /** Whether a task that runs away from its data reads more of it over the network than it did in the log. */
    boolean canBeRemote;

    private int partitions;
    private final long lastEnd;

    /**
     * @param until when the last job that needed it ended
     */
    StageSamples(LoggedStage stage, long until, RecordedFleet fleet, Slots slots, int maxFailures) {
        this.stage = stage;
        Map<String, Slots.Debut> debuts = new HashMap<>();
        stage.tasks().forEach(task -> debuts.merge(task.executor(), Slots.Debut.of(task), Slots.Debut::with));
        Map<Integer, List<LoggedTask>> attempts = byPartition();
        boolean isComplete = stage.attempts().stream()
                .anyMatch(attempt -> !attempt.failed() && attempt.completed() != EventLog.UNKNOWN);
        partitions = isComplete ? Math.max(1, stage.lastRdd().partitions()) : 1;
        attempts.forEach((logged, tasks) -> {
            // What a failed stage never reached is no part of the recorded work.
            int partition = isComplete ? logged : samples.size();
            partitions = Math.max(partitions, partition + 1);
            LoggedTask task = tasks.stream()
                    .filter(LoggedTask::succeeded)
                    .min(Comparator.comparingLong(LoggedTask::finish))
                    .orElse(tasks.get(tasks.size() - 1));
            long millis = Math.max(0, Math.min(slots.heldMillis(task), until - task.launch()));
            samples.add(new Sample(
                    task,
                    partition,
                    fleet.host(task.executor()),
                    millis,
                    slots.debut(task.executor()),
                    requireNonNull(debuts.get(task.executor()))));
            noteSetbacks(partition, tasks, task, slots, maxFailures);
        });
        samples.sort(Comparator.comparingLong(sample -> sample.task.id()));
        lastEnd = samples.stream()
                .mapToLong(sample -> sample.task.launch() + sample.millis)
                .max()
                .orElseThrow();
    }

    /** Before Spark 3.3 a task has only its index, and a retried stage numbers its missing partitions afresh. */
    private Map<Integer, List<LoggedTask>> byPartition() {
        Map<Integer, List<LoggedTask>> attempts = new TreeMap<>();
        Map<Integer, int[]> missing = new HashMap<>();
        BitSet done = new BitSet();
        int firstAttempt = stage.tasks().get(0).stageAttempt();
        for (LoggedTask task : stage.tasks()) {
            int partition = task.partitionOrIndex();
            if (task.partition() == EventLog.UNKNOWN && task.stageAttempt() != firstAttempt) {
                int[] left = missing.computeIfAbsent(
                        task.stageAttempt(),
                        number -> IntStream.range(0, stage.lastRdd().partitions())
                                .filter(p -> !done.get(p))
                                .toArray());
                if (task.index() >= left.length) {
                    continue;
                }
                partition = left[task.index()];
            }
            attempts.computeIfAbsent(partition, p -> new ArrayList<>(1)).add(task);
            if (task.succeeded()) {
                done.set(partition);
            }
        }
        return attempts;
    }

    private void noteSetbacks(int partition, List<LoggedTask> tasks, LoggedTask chosen, Slots slots, int maxFailures) {
        List<Long> failed = new ArrayList<>();
        for (LoggedTask task : tasks) {
            if (task.id() < chosen.id() && task.outcome() == TaskOutcome.KILLED && chosen.speculative()) {
                // With nothing else to go by, what has lasted this long lasts as long again.
                long ran = slots.heldMillis(task);
                stalls.putIfAbsent(partition, Math.max(ran, 2 * ran - slots.heldMillis(chosen)));
            } else if (task.id() <= chosen.id() && !task.speculative() && isFailure(task)) {
                // The replayed loss should come first, or the retry would be launched on the doomed executor.
                failed.add(
                        slots.heldMillis(task) + (task.outcome() == TaskOutcome.EXECUTOR_LOST ? Slots.IDLE_MILLIS : 0));
            }
        }
        // Only a task that failed for good may use up its attempts; the last try of any other stands for its work.
        boolean isFatal = !chosen.succeeded() && failed.size() >= maxFailures;
        int kept = Math.min(failed.size() - (isFailure(chosen) ? 1 : 0), maxFailures - 1);
        if (isFatal || kept > 0) {
            failures.put(partition, isFatal ? failed : failed.subList(0, kept));
        }
    }

    private static boolean isFailure(LoggedTask task) {
        return task.outcome() == TaskOutcome.FAILED
                || task.outcome() == TaskOutcome.EXECUTOR_LOST
                || task.outcome() == TaskOutcome.FETCH_FAILED;
    }

    String name() {
        return Names.of(stage);
    }

    int partitions() {
        return partitions;
    }

    /** The partitions that its job asked for, as {@code take} does; null if that is all of them. */
    @Nullable
    List<Integer> subset() {
        boolean isWhole = samples.size() == partitions
                || stage.attempts().stream().anyMatch(attempt -> attempt.tasks() >= partitions);
        return isWhole
                ? null
                : samples.stream().map(sample -> sample.partition).sorted().toList();
    }

    /** When it was first submitted, or {@link EventLog#UNKNOWN}. */
    long submitted() {
        return stage.attempts().stream()
                .mapToLong(LoggedStage.Attempt::submitted)
                .findFirst()
                .orElse(EventLog.UNKNOWN);
    }

    /** The latest end, up to some time, of an attempt that stands for a partition. */
    long lastEndBy(long time) {
        return Math.min(time, lastEnd);
    }

    /** The samples that ran to their end, whose times mean something. */
    List<Sample> finished() {
        return samples.stream().filter(sample -> sample.task.succeeded()).toList();
    }

    /** A value for each partition, in one figure if they are all alike. One that never ran gets the median. */
    Distribution each(ToDoubleFunction<Sample> value) {
        double[] values = new double[partitions];
        if (samples.size() < partitions) {
            Arrays.fill(values, Stats.weightedMedian(samples, value, sample -> 1));
        }
        samples.forEach(sample -> values[sample.partition] = value.applyAsDouble(sample));
        return Rdds.compact(values);
    }
}
