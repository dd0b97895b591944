package loiter.cluster.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import loiter.cluster.Execution;
import loiter.cluster.Executor;
import loiter.cluster.Watcher;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Time;
import loiter.event.TaskOutcome;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of an application's executors have been idle for too long, given the data that they hold. Each is queued
 * for the earliest time at which that could be so, and looked at again then, so that a task's end costs next to nothing.
 */
final class IdleExecutors implements Watcher {
    private final Tenant tenant;
    private final Agenda agenda;
    private final long idleTimeout;
    private final long cachedTimeout;
    private final long shuffleTimeout;
    private final long shortestTimeout;
    private final boolean takesLongest;
    private final boolean followsUnpersist;
    private final @Nullable ShuffleTracking shuffles;

    /** By the executor's index. */
    private final List<Entry> entries = new ArrayList<>();

    private final NavigableSet<Entry> queue =
            new TreeSet<>(Comparator.<Entry>comparingLong(entry -> entry.due).thenComparing(Entry::id));

    /** Those whose time has come, in the order in which Spark removes them: "10" before "2". */
    private final NavigableSet<Entry> overdue = new TreeSet<>(Comparator.comparing(Entry::id));

    private static final class Entry {
        final Executor executor;
        long idleSince;

        /** When it is looked at next; never, if it is in neither set. */
        long due = Time.NEVER;

        Entry(Executor executor) {
            this.executor = executor;
        }

        String id() {
            return executor.info().id();
        }
    }

    IdleExecutors(Tenant tenant) {
        this.tenant = tenant;
        agenda = tenant.app.world().agenda();
        SparkConf spark = tenant.spark;
        idleTimeout = timeout(spark.get(SparkKeys.DYNAMIC_EXECUTOR_IDLE_TIMEOUT));
        cachedTimeout = timeout(spark.get(SparkKeys.DYNAMIC_CACHED_EXECUTOR_IDLE_TIMEOUT));
        shuffleTimeout = timeout(spark.get(SparkKeys.DYNAMIC_SHUFFLE_TRACKING_TIMEOUT));
        takesLongest = spark.version().isAtLeast(3, 5);
        followsUnpersist = spark.version().isAtLeast(3, 0);
        shortestTimeout = takesLongest ? idleTimeout : Math.min(idleTimeout, Math.min(cachedTimeout, shuffleTimeout));
        boolean tracks =
                spark.get(SparkKeys.DYNAMIC_SHUFFLE_TRACKING_ENABLED) && !spark.get(SparkKeys.SHUFFLE_SERVICE_ENABLED);
        shuffles = tracks ? new ShuffleTracking(this::reconsider) : null;
        if (shuffles != null) {
            tenant.app.watch(shuffles);
        }
    }

    private static long timeout(long millis) {
        return millis >= SparkKeys.FOR_EVER ? Time.NEVER : Time.ofMillis(millis);
    }

    /** The executor has just joined. */
    void add(Executor executor) {
        entries.add(new Entry(executor));
        startIdling(executor);
    }

    @Override
    public void attemptEnded(Execution execution, TaskOutcome outcome) {
        if (execution.on().isIdle()) {
            startIdling(execution.on());
        }
    }

    private void startIdling(Executor executor) {
        entries.get(executor.info().index()).idleSince = agenda.now();
        reconsider(executor);
    }

    @Override
    public void unpersisted() {
        if (followsUnpersist) {
            tenant.running.members().forEach(this::reconsider);
        }
    }

    /** The executor may time out sooner than was thought. */
    private void reconsider(Executor executor) {
        Entry entry = entries.get(executor.info().index());
        if (entry.idleSince + shortestTimeout < entry.due) {
            requeue(entry, entry.idleSince + shortestTimeout);
        }
    }

    private void requeue(Entry entry, long due) {
        queue.remove(entry);
        overdue.remove(entry);
        entry.due = Math.min(due, Time.NEVER);
        if (due < Time.NEVER) {
            queue.add(entry);
        }
    }

    /** No executor times out before this. */
    long nextTimeout() {
        return !overdue.isEmpty() ? agenda.now() : queue.isEmpty() ? Time.NEVER : queue.first().due;
    }

    /** The next executor to remove, or null if none has timed out. */
    @Nullable
    Executor firstTimedOut() {
        while (!queue.isEmpty() && queue.first().due <= agenda.now()) {
            overdue.add(queue.pollFirst());
        }
        while (!overdue.isEmpty()) {
            Entry entry = overdue.first();
            long deadline = deadline(entry);
            if (deadline <= agenda.now()) {
                return entry.executor;
            }
            requeue(entry, deadline);
        }
        return null;
    }

    private long deadline(Entry entry) {
        Executor executor = entry.executor;
        if (!tenant.isServedBy(executor) || !executor.isIdle() || (shuffles != null && shuffles.isNeeded(executor))) {
            return Time.NEVER;
        }
        boolean hasCache = tenant.app.world().costModel().holdsCachedBlocks(executor);
        boolean hasShuffle = shuffles != null && shuffles.holdsOutput(executor);
        long timeout = idleTimeout;
        if (takesLongest) {
            timeout = Math.max(idleTimeout, Math.max(hasCache ? cachedTimeout : 0, hasShuffle ? shuffleTimeout : 0));
        } else if (hasCache || hasShuffle) {
            timeout = Math.min(hasCache ? cachedTimeout : Time.NEVER, hasShuffle ? shuffleTimeout : Time.NEVER);
        }
        return entry.idleSince + timeout;
    }
}
