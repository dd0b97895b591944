package loiter.metrics;

import java.io.OutputStream;
import loiter.conf.Locality;
import loiter.event.PerStage;
import loiter.event.StageAttempt;
import loiter.event.TaskInfo;

final class StageTable extends RunTable {
    private final PerStage<Levels> running = new PerStage<>();

    StageTable(OutputStream out) {
        super(
                out,
                "stage,stage_attempt,job,name,tasks,submit_ms,finish_ms,outcome,"
                        + "process_local,node_local,no_pref,rack_local,any,app,reason");
    }

    @Override
    public void stageSubmitted(long now, StageAttempt attempt) {
        running.put(attempt, new Levels());
    }

    @Override
    public void taskStarted(long now, TaskInfo task) {
        Levels levels = running.get(task.stage());
        if (levels != null) {
            levels.add(task.locality());
        }
    }

    @Override
    public void stageEnded(long now, StageAttempt attempt, String failure) {
        Levels levels = running.remove(attempt);
        if (levels == null) {
            return; // Spark may end an attempt a second time, when tasks that it left running complete the stage.
        }
        csv.row()
                .number(attempt.stage().id())
                .number(attempt.number())
                .number(attempt.job().id())
                .text(attempt.stage().name())
                .number(attempt.tasks())
                .number(attempt.submitMillis())
                .number(now)
                .text(failure.isEmpty() ? "succeeded" : "failed");
        for (Locality level : Locality.values()) {
            csv.number(levels.at(level));
        }
        csv.text(attempt.job().app().name()).text(failure).end();
    }
}
