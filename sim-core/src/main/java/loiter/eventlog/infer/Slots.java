package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeMap;
import loiter.engine.Time;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedExecutor;
import loiter.eventlog.read.LoggedStage;
import loiter.eventlog.read.LoggedTask;
import org.jspecify.annotations.Nullable;

/** How the executors' slots were used: when each task gave up its slot, and when one stood idle. */
final class Slots {
    /** A slot that stays free for this long was not wanted; a shorter pause is the driver at work. */
    static final long IDLE_MILLIS = 100;

    /** When an executor began on some work, and when it first came to the end of a task of it. */
    record Debut(long launch, long firstEnd) {
        static Debut of(LoggedTask task) {
            long busy = task.metrics().busy();
            return new Debut(
                    task.launch(), Math.max(task.launch() + 1, busy > 0 ? task.launch() + busy : task.finish()));
        }

        Debut with(Debut other) {
            return new Debut(Math.min(launch, other.launch), Math.min(firstEnd, other.firstEnd));
        }
    }

    private record Run(LoggedTask task, int stage, long stageStart) {}

    /** A slot's latest task, or none, and when the driver noted its end. */
    private record Slot(@Nullable LoggedTask task, long noted, long order) {}

    private final Long2LongMap freed = new Long2LongOpenHashMap();
    private final Map<String, Debut> debuts = new HashMap<>();

    /** For each host, the end of each spell in which some slot was idle, by its start. */
    private final Map<String, NavigableMap<Long, Long>> idle = new HashMap<>();

    /** For each host, the latest stage of which it launched a task, by the time of the launch. */
    private final Map<String, NavigableMap<Long, Integer>> launches = new HashMap<>();

    private final RecordedFleet fleet;

    Slots(EventLog log, RecordedFleet fleet) {
        this.fleet = fleet;
        Map<String, List<Run>> runs = new HashMap<>();
        for (LoggedStage stage : log.stages().values()) {
            for (LoggedTask task : stage.tasks()) {
                Run run = new Run(task, stage.id(), stage.firstLaunch());
                runs.computeIfAbsent(task.executor(), id -> new ArrayList<>()).add(run);
                launches.computeIfAbsent(fleet.host(task.executor()), host -> new TreeMap<>())
                        .merge(task.launch(), stage.id(), Math::max);
                debuts.merge(task.executor(), Debut.of(task), Debut::with);
            }
        }
        for (LoggedExecutor executor : log.executors()) {
            sweep(executor, fleet.slots(executor.id()), runs.getOrDefault(executor.id(), new ArrayList<>()));
        }
    }

    /** Spark notes an end only after it has refilled the slot, so the next launch tells when the slot came free. */
    private void sweep(LoggedExecutor executor, int slotCount, List<Run> runs) {
        runs.sort(Comparator.comparingLong(run -> run.task().launch()));
        PriorityQueue<Slot> slots =
                new PriorityQueue<>(Comparator.comparingLong(Slot::noted).thenComparingLong(Slot::order));
        for (int i = 0; i < Math.min(slotCount, runs.size() + 1); i++) {
            slots.add(new Slot(null, fleet.ready(executor.id()), -1 - i));
        }
        for (Run run : runs) {
            Slot slot = slots.remove();
            LoggedTask before = slot.task();
            long launch = run.task().launch();
            if (before != null && launch - slot.noted() < IDLE_MILLIS && run.stageStart() <= slot.noted()) {
                long leftExecutor = before.launch() + before.metrics().busy();
                freed.put(before.id(), Math.max(launch, Math.min(leftExecutor, before.finish())));
            }
            noteIdle(fleet.host(executor.id()), slot.noted(), launch);
            slots.add(new Slot(run.task(), run.task().finish(), run.task().id()));
        }
        noteIdle(
                fleet.host(executor.id()),
                slots.element().noted(),
                executor.wasRemoved() ? executor.removed() : Time.NEVER);
    }

    private void noteIdle(String host, long from, long until) {
        if (until - from < IDLE_MILLIS) {
            return;
        }
        NavigableMap<Long, Long> spells = idle.computeIfAbsent(host, name -> new TreeMap<>());
        long start = from;
        long end = until;
        for (var met = spells.floorEntry(end); met != null && met.getValue() >= start; met = spells.floorEntry(end)) {
            start = Math.min(start, met.getKey());
            end = Math.max(end, met.getValue());
            spells.remove(met.getKey());
        }
        spells.put(start, end);
    }

    /** For how long a task kept its slot from the next. */
    long heldMillis(LoggedTask task) {
        return freed.getOrDefault(task.id(), task.finish()) - task.launch();
    }

    Debut debut(String executor) {
        return requireNonNull(debuts.get(executor));
    }

    /** When a host first left a slot idle from some time on, or {@link Time#NEVER}. */
    long firstIdle(String host, long from) {
        NavigableMap<Long, Long> spells = idle.getOrDefault(host, Collections.emptyNavigableMap());
        Map.Entry<Long, Long> current = spells.floorEntry(from);
        if (current != null && current.getValue() >= from + IDLE_MILLIS) {
            return from;
        }
        return Objects.requireNonNullElse(spells.higherKey(from), Time.NEVER);
    }

    /** When a host first took a task of a later stage while this one had tasks to launch, or {@link Time#NEVER}. */
    long firstOvertaking(String host, LoggedStage stage) {
        long lastLaunch = stage.tasks().get(stage.tasks().size() - 1).launch();
        return launches
                .getOrDefault(host, Collections.emptyNavigableMap())
                .subMap(stage.firstLaunch(), lastLaunch)
                .entrySet()
                .stream()
                .filter(launch -> launch.getValue() > stage.id())
                .mapToLong(Map.Entry::getKey)
                .findFirst()
                .orElse(Time.NEVER);
    }

    /** Whether the host of an executor had a slot to spare all through a time. */
    boolean wasIdle(String executor, long from, long until) {
        Map.Entry<Long, Long> spell = idle.getOrDefault(fleet.host(executor), Collections.emptyNavigableMap())
                .floorEntry(from);
        return spell != null && spell.getValue() >= until;
    }
}
