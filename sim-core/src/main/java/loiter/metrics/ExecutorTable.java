package loiter.metrics;

import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.Objects;
import loiter.event.ExecutorInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;

final class ExecutorTable extends RunTable {
    private static final class Use {
        long addedMillis;
        long tasks;
        long taskMillis;
    }

    private final IdentityHashMap<ExecutorInfo, Use> live = new IdentityHashMap<>();

    ExecutorTable(OutputStream out) {
        super(out, "executor,host,rack,cores,memory_bytes,added_ms,removed_ms,tasks,busy_core_ms,app,reason");
    }

    @Override
    public void executorAdded(long now, ExecutorInfo executor) {
        Use use = new Use();
        use.addedMillis = now;
        live.put(executor, use);
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        Use use = Objects.requireNonNull(live.get(task.executor()));
        use.tasks++;
        use.taskMillis += now - task.launchMillis();
    }

    @Override
    public void executorRemoved(long now, ExecutorInfo executor, String reason) {
        Use use = Objects.requireNonNull(live.remove(executor));
        csv.row()
                .text(executor.id())
                .text(executor.host())
                .text(Objects.requireNonNullElse(executor.rack(), ""))
                .number(executor.cores())
                .number(executor.memory())
                .number(use.addedMillis)
                .number(now)
                .number(use.tasks)
                .number(Math.round(use.taskMillis * executor.app().coresPerTask()))
                .text(executor.app().name())
                .text(reason)
                .end();
    }
}
