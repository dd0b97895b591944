package loiter.cluster.control;

import loiter.cluster.Executor;
import loiter.engine.Step;
import org.jspecify.annotations.Nullable;

/** An executor's hold on its worker, from its launch to its exit, and the step at which it joins its application. */
final class Lease extends Step {
    final Tenant tenant;
    final Worker worker;
    final String id;
    final int cores;

    /** What it takes of the worker's memory. */
    final long memory;

    private final long heap;
    private final int declared;

    /** Null while it starts. */
    @Nullable
    Executor executor;

    /** Whether it is being decommissioned, and so no longer counts as one of the application's. */
    boolean isLeaving;

    long joinTime;
    boolean hasExited;

    /** See {@link Scheduler.NewExecutor} for {@code declared}. */
    Lease(Tenant tenant, Worker worker, String id, int cores, int declared) {
        this.tenant = tenant;
        this.worker = worker;
        this.id = id;
        this.cores = cores;
        this.declared = declared;
        boolean takesShare = tenant.sizing.heap() == Sizing.ANY;
        heap = takesShare ? Sizing.shareOf(worker.machine, cores) : tenant.sizing.heap();
        memory = takesShare ? heap : tenant.sizing.memory();
    }

    @Override
    protected void run() {
        Executor joined = tenant.app.membership().join(id, worker.host, cores, heap, declared);
        executor = joined;
        joinTime = tenant.app.world().agenda().now();
        tenant.joined(this, joined);
    }
}
