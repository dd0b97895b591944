package loiter.metrics;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import loiter.event.StageAttempt;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;

final class TaskTable extends RunTable {
    private final String[] outcomes = Arrays.stream(TaskOutcome.values())
            .map(outcome -> outcome.name().toLowerCase(Locale.ROOT))
            .toArray(String[]::new);

    TaskTable(OutputStream out) {
        super(
                out,
                "task,job,stage,stage_attempt,partition,attempt,executor,host,locality,speculative,"
                        + "launch_ms,finish_ms,outcome,app,remote_bytes");
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        StageAttempt stage = task.stage();
        csv.row()
                .number(task.id())
                .number(stage.job().id())
                .number(stage.stage().id())
                .number(stage.number())
                .number(task.partition())
                .number(task.attempt())
                .text(task.executor().id())
                .text(task.executor().host())
                .text(task.locality().name())
                .text(String.valueOf(task.speculative()))
                .number(task.launchMillis())
                .number(now)
                .text(outcomes[outcome.ordinal()])
                .text(stage.job().app().name())
                .number(task.remoteBytes())
                .end();
    }
}
