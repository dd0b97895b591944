package loiter.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import loiter.event.ExecutorInfo;

/** An executor's process. */
public final class Executor {
    private final Application app;
    private final ExecutorInfo info;
    private final int host;
    private final double slowness;
    final Setbacks setbacks;

    /** Those in use come first. The rest wait to be used again. */
    private Execution[] executions = new Execution[0];

    private int inUse;
    private boolean isGone;
    private boolean isRemoved;
    private boolean isReleased;

    Executor(Application app, ExecutorInfo info, int host, double slowness) {
        this.app = app;
        this.info = info;
        this.host = host;
        this.slowness = slowness;
        setbacks = new Setbacks((long)
                app.world().scenario().model().warmUp().draw(app.world().draws().of("warm-up"), info.index()));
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
        List<Execution> running = new ArrayList<>(Arrays.asList(executions).subList(0, inUse));
        running.sort(Comparator.comparingLong(Execution::id));
        return running;
    }

    Execution acquire() {
        if (inUse == executions.length) {
            executions = Arrays.copyOf(executions, Math.max(info.cores(), 2 * inUse + 1));
        }
        if (executions[inUse] == null) {
            executions[inUse] = new Execution(this);
        }
        executions[inUse].slot = inUse;
        return executions[inUse++];
    }

    void release(Execution execution) {
        Execution last = executions[--inUse];
        if (last != execution) {
            executions[execution.slot] = last;
            last.slot = execution.slot;
            executions[inUse] = execution;
        }
    }
}
