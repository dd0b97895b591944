package loiter.cluster.control;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import loiter.cluster.Application;
import loiter.cluster.Executor;
import loiter.conf.SparkConf;
import org.jspecify.annotations.Nullable;

/** An application as its cluster manager sees it: what it asks for, and what it holds. */
final class Tenant {
    final Application app;
    final SparkConf spark;
    final Sizing sizing;
    final IntSet excludedHosts = new IntOpenHashSet();

    /** Its executors, starting or running, in order of launch. */
    final Map<String, Lease> leases = new LinkedHashMap<>();

    /** Those that have joined. */
    final Roster<Executor> running = new Roster<>();

    /** The most executors that it wants. */
    int limit;

    /** The executors launched for it so far, which numbers the next. */
    int launched;

    /** Its executors that have crashed since one last started. */
    int retries;

    /** Why the manager will never give it another executor, if that is so. */
    @Nullable
    String whyCutOff;

    LocalityHints hints = LocalityHints.none();

    private final List<Consumer<Executor>> joinListeners = new ArrayList<>();

    // These leave out executors that are leaving.
    private int granted;
    private long grantedCores;
    private int serving;
    private long servingCores;

    Tenant(Application app) {
        this.app = app;
        spark = app.spec().spark();
        sizing = Sizing.of(spark, app.world().scenario());
        limit = sizing.maxExecutors();
    }

    void onJoin(Consumer<Executor> listener) {
        joinListeners.add(listener);
    }

    void add(Lease lease) {
        leases.put(lease.id, lease);
        granted++;
        grantedCores += lease.cores;
    }

    void joined(Lease lease, Executor executor) {
        running.add(executor);
        serving++;
        servingCores += lease.cores;
        for (Consumer<Executor> listener : joinListeners) {
            listener.accept(executor);
        }
    }

    void markLeaving(Lease lease) {
        if (!lease.isLeaving) {
            lease.isLeaving = true;
            granted--;
            grantedCores -= lease.cores;
            serving -= lease.executor == null ? 0 : 1;
            servingCores -= lease.executor == null ? 0 : lease.cores;
        }
    }

    void remove(Lease lease) {
        markLeaving(lease);
        leases.remove(lease.id);
        if (lease.executor != null) {
            running.remove(lease.executor);
        }
    }

    /** Null once the manager has taken it back. */
    @Nullable
    Lease leaseOf(Executor executor) {
        return leases.get(executor.info().id());
    }

    /** Whether it still has the executor, and means to keep it. */
    boolean isServedBy(Executor executor) {
        Lease lease = leaseOf(executor);
        return lease != null && !lease.isLeaving;
    }

    int executorsWanted() {
        return limit - granted;
    }

    long coresWanted() {
        return sizing.maxCores() - grantedCores;
    }

    boolean wantsMore() {
        return executorsWanted() > 0 && coresWanted() >= sizing.leastCores();
    }

    int granted() {
        return granted;
    }

    /** The executors that have joined and are not leaving. */
    int serving() {
        return serving;
    }

    long servingCores() {
        return servingCores;
    }

    boolean accepts(Worker worker) {
        return !excludedHosts.contains(worker.host);
    }

    boolean isActive() {
        return app.hasStarted() && !app.hasEnded();
    }
}
