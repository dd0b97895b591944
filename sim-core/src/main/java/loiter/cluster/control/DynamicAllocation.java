package loiter.cluster.control;

import static java.util.Objects.requireNonNull;

import loiter.cluster.Executor;
import loiter.cluster.Tick;
import loiter.cluster.Watcher;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import loiter.scheduler.Scheduler;

/**
 * Asks for executors while tasks queue, and gives back those that stay idle. Spark decides this ten times a second; here
 * the timer is set only for the ticks at which it could decide something.
 */
final class DynamicAllocation implements Watcher {
    private static final long INTERVAL = 100 * Time.MILLISECOND;

    private final Tenant tenant;
    private final Manager manager;
    private final Decommissions decommissions;
    private final Agenda agenda;
    private final IdleExecutors idle;
    private final Tick tick;

    private final int min;
    private final int max;
    private final double ratio;
    private final int slotsPerExecutor;
    private final long backlogTimeout;
    private final long sustainedBacklogTimeout;
    private final boolean makesRoomForLoneCopy;
    private final boolean movesData;
    private final boolean sendsHints;

    private int target;
    private long step = 1;

    /** When the backlog will have lasted long enough for the target to grow. */
    private long addTime = Time.NEVER;

    /** The initial target holds until there are tasks, or an executor times out. */
    private boolean isFrozen = true;

    private DynamicAllocation(Tenant tenant, Manager manager, Decommissions decommissions) {
        this.tenant = tenant;
        this.manager = manager;
        this.decommissions = decommissions;
        Cluster cluster = tenant.app.world().scenario().cluster();
        SparkConf spark = tenant.spark;
        agenda = tenant.app.world().agenda();
        idle = new IdleExecutors(tenant);
        tick = new Tick(agenda, Phase.ALLOCATION_TICK, tenant.app.info().index(), agenda.now(), INTERVAL, this::decide);
        min = spark.get(SparkKeys.DYNAMIC_MIN_EXECUTORS);
        max = spark.get(SparkKeys.DYNAMIC_MAX_EXECUTORS);
        ratio = spark.get(SparkKeys.DYNAMIC_EXECUTOR_ALLOCATION_RATIO);
        slotsPerExecutor = Math.max(1, tenant.app.info().slotsOf(assumedCores(tenant.sizing, cluster)));
        backlogTimeout = Time.ofMillis(spark.get(SparkKeys.DYNAMIC_SCHEDULER_BACKLOG_TIMEOUT));
        sustainedBacklogTimeout = Time.ofMillis(spark.get(SparkKeys.DYNAMIC_SUSTAINED_SCHEDULER_BACKLOG_TIMEOUT));
        makesRoomForLoneCopy = spark.version().isAtLeast(3, 0) && slotsPerExecutor > 1;
        movesData = spark.get(SparkKeys.DECOMMISSION_ENABLED) && spark.get(SparkKeys.STORAGE_DECOMMISSION_ENABLED);
        sendsHints = cluster.manager() == Cluster.Manager.YARN;
        int initial = spark.get(SparkKeys.DYNAMIC_INITIAL_EXECUTORS);
        target = Math.max(
                min, Math.max(initial, spark.get(SparkKeys.EXECUTOR_INSTANCES).orElse(0)));
    }

    static void start(Tenant tenant, Manager manager, Decommissions decommissions) {
        DynamicAllocation allocation = new DynamicAllocation(tenant, manager, decommissions);
        tenant.limit = allocation.target;
        tenant.onJoin(allocation.idle::add);
        tenant.app.watch(allocation.idle);
        tenant.app.watch(allocation);
    }

    /** A standalone driver takes an executor of no set size for one core. Others that fill a host go by the smallest. */
    private static int assumedCores(Sizing sizing, Cluster cluster) {
        if (sizing.cores() != Sizing.ANY || cluster.manager() == Cluster.Manager.STANDALONE) {
            return sizing.leastCores();
        }
        return cluster.hosts().stream()
                .mapToInt(Cluster.Host::cores)
                .filter(cores -> cores > 0)
                .min()
                .orElse(1);
    }

    @Override
    public void settled(Scheduler scheduler) {
        if (scheduler.pendingTasks() + scheduler.pendingCopies() == 0) {
            addTime = Time.NEVER;
            step = 1;
        } else if (addTime == Time.NEVER) {
            addTime = agenda.now() + backlogTimeout;
        }
        int need = need(scheduler);
        isFrozen &= need == 0;
        long due = manager.isServing() ? nextDecision(need) : Time.NEVER;
        if (due < Time.NEVER && (!tick.isScheduled() || due + INTERVAL <= tick.time())) {
            tick.setFrom(due);
        }
    }

    private int need(Scheduler scheduler) {
        int copies = scheduler.pendingCopies();
        int need = executorsFor((long) scheduler.pendingTasks() + copies + tenant.app.runningAttempts());
        if (need == 1 && copies > 0 && makesRoomForLoneCopy) {
            need = 2;
        }
        int stuck = scheduler.unschedulableSets();
        return stuck == 0 ? need : Math.max(need, tenant.serving() + executorsFor(stuck));
    }

    private int executorsFor(long tasks) {
        return (int) Math.ceil((double) tasks * ratio / slotsPerExecutor);
    }

    /** The earliest time at which a tick could change anything, if nothing else happens. */
    private long nextDecision(int need) {
        if (isFrozen) {
            return idle.nextTimeout();
        }
        if (Math.max(need, min) < target) {
            return agenda.now();
        }
        long growth = step > 1 || target < Math.min(need, max) ? addTime : Time.NEVER;
        return hasSpare() ? Math.min(growth, idle.nextTimeout()) : growth;
    }

    private boolean hasSpare() {
        return tenant.serving() > Math.max(min, target);
    }

    private void decide() {
        if (tenant.app.hasEnded() || !manager.isServing()) {
            return;
        }
        Scheduler scheduler = tenant.app.scheduler();
        isFrozen = isFrozen && idle.firstTimedOut() == null;
        if (isFrozen) {
            return;
        }
        int need = need(scheduler);
        if (need < target) {
            step = 1;
            ask(Math.max(need, min));
        } else if (agenda.now() >= addTime) {
            grow(need, scheduler);
        }
        for (Executor executor; hasSpare() && (executor = idle.firstTimedOut()) != null; ) {
            release(requireNonNull(tenant.leaseOf(executor)));
        }
    }

    private void grow(int need, Scheduler scheduler) {
        int grown = (int) Math.min(Math.max(target, tenant.serving()) + step, Math.min(need, max));
        step = grown - target == step ? 2 * step : 1;
        if (grown > target) {
            addTime = agenda.now() + sustainedBacklogTimeout;
            if (sendsHints) {
                tenant.hints = LocalityHints.of(scheduler.tasksByPreferredHost(), slotsPerExecutor, tenant);
            }
            ask(grown);
        }
    }

    private void ask(int executors) {
        if (executors != target) {
            target = executors;
            manager.setLimit(tenant, executors);
        }
    }

    private void release(Lease lease) {
        if (movesData) {
            decommissions.start(lease, "it was idle");
        } else {
            manager.exit(lease, Scheduler.Loss.REMOVED, "it was idle");
        }
    }
}
