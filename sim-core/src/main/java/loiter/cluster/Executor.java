package loiter.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import loiter.event.ExecutorInfo;
import loiter.event.Footprint;
import org.jspecify.annotations.Nullable;

/** An executor's process. */
public final class Executor {
    private final Application app;
    private final ExecutorInfo info;
    private final int host;
    private final double slowness;

    /** Null if the scenario scripts none. */
    final @Nullable Setbacks setbacks;

    private final List<Execution> executions = new ArrayList<>();
    private @Nullable Execution spare;
    private int inUse;
    private boolean isGone;
    private boolean isRemoved;
    private boolean isReleased;

    Executor(Application app, ExecutorInfo info, int host, double slowness) {
        this.app = app;
        this.info = info;
        this.host = host;
        this.slowness = slowness;
        setbacks = app.world().hasSetbacks() ? Setbacks.of(app.world(), info.index()) : null;
    }

    public Application app() {
        return app;
    }

    public ExecutorInfo info() {
        return info;
    }

    public int host() {
        return host;
    }

    /** Its host's factor on compute time. */
    public double slowness() {
        return slowness;
    }

    /** Whether its process has ended, which the driver may not know yet. */
    public boolean isGone() {
        return isGone;
    }

    void markGone() {
        isGone = true;
    }

    /** Whether the driver knows that it has gone. */
    boolean isRemoved() {
        return isRemoved;
    }

    void markRemoved() {
        isRemoved = true;
    }

    /** Whether it has left the application at the time that the scenario pins, with its data still there. */
    public boolean isReleased() {
        return isReleased;
    }

    void markReleased() {
        isReleased = true;
    }

    public boolean isIdle() {
        return inUse == 0;
    }

    /** Its attempts, in order of launch. */
    public List<Execution> running() {
        List<Execution> running = new ArrayList<>(executions);
        running.removeIf(execution -> !execution.isInUse);
        running.sort(Comparator.comparingLong(Execution::id));
        return running;
    }

    /** For a {@link loiter.engine.Prefetcher}: reads its own fields. */
    long touch() {
        return host + (long) Footprint.read(spare);
    }

    Execution acquire() {
        Execution execution = spare;
        if (execution == null) {
            execution = new Execution(this);
            executions.add(execution);
        }
        spare = execution.nextSpare;
        execution.isInUse = true;
        inUse++;
        return execution;
    }

    void release(Execution execution) {
        execution.isInUse = false;
        execution.nextSpare = spare;
        spare = execution;
        inUse--;
    }
}
