package loiter.report;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.StageAttempt;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.explain.Words;
import loiter.metrics.Json;
import tools.jackson.core.JsonGenerator;

/** Every task and executor of a run that is small enough to draw one by one. */
final class TaskBoxes {
    private static final int MOST_EXECUTORS = 500;

    /** A stage's label takes about as much of the page as two tasks. */
    private static final int MOST_TASKS = 50_000;

    private static final int FIELDS = 9;

    private static final class Row {
        final ExecutorInfo executor;
        final long from;
        long to = Long.MAX_VALUE;
        String removal = "";

        Row(ExecutorInfo executor, long from) {
            this.executor = executor;
            this.from = from;
        }
    }

    private final List<Row> rows = new ArrayList<>();
    private final LongArrayList tasks = new LongArrayList();
    private final IdentityHashMap<StageAttempt, Integer> stageNumbers = new IdentityHashMap<>();
    private final List<String> stages = new ArrayList<>();

    /** For each application, the times at which some core starts and stops being idle for locality, in turn. */
    private final List<LongArrayList> waits = new ArrayList<>();

    boolean isFull() {
        return rows.size() > MOST_EXECUTORS || tasks.size() / FIELDS + 2 * stages.size() > MOST_TASKS;
    }

    void executorAdded(long now, ExecutorInfo executor) {
        rows.add(new Row(executor, now));
    }

    void executorRemoved(long now, int row, String reason) {
        rows.get(row).to = now;
        rows.get(row).removal = reason;
    }

    void taskEnded(long now, int row, TaskInfo task, TaskOutcome outcome) {
        int stage = stageNumbers.computeIfAbsent(task.stage(), attempt -> {
            stages.add(Words.stage(attempt.stage()));
            return stages.size() - 1;
        });
        tasks.addElements(tasks.size(), new long[] {
            row,
            task.launchMillis(),
            now - task.launchMillis(),
            task.locality().ordinal(),
            outcome.ordinal(),
            stage,
            task.partition(),
            task.attempt(),
            task.speculative() ? 1 : 0
        });
    }

    void waitingChanged(long now, AppInfo app, boolean isWaiting) {
        while (waits.size() <= app.index()) {
            waits.add(new LongArrayList());
        }
        LongArrayList turns = waits.get(app.index());
        if (isWaiting == (turns.size() % 2 == 1)) {
            return;
        } else if (!turns.isEmpty() && turns.topLong() == now) {
            turns.popLong();
        } else {
            turns.add(now);
        }
    }

    void write(JsonGenerator json, long end, Function<ExecutorInfo, String> names) {
        Data.objects(json, "executors", rows, row -> {
            ExecutorInfo executor = row.executor;
            json.writeStringProperty("id", names.apply(executor));
            json.writeStringProperty("host", executor.host());
            json.writeStringProperty("rack", Objects.requireNonNullElse(executor.rack(), ""));
            json.writeNumberProperty("app", executor.app().index());
            json.writeNumberProperty("slots", executor.app().slotsOf(executor.cores()));
            json.writeNumberProperty("from", row.from);
            json.writeNumberProperty("to", Math.min(row.to, end));
            json.writeStringProperty("removal", row.removal);
        });
        Json.writeTexts(json, "stages", stages);
        Json.writeTexts(
                json,
                "outcomes",
                Arrays.stream(TaskOutcome.values()).map(Data::word).toList());
        json.writeArrayPropertyStart("tasks");
        for (int at = 0; at < tasks.size(); at += FIELDS) {
            json.writeArray(tasks.elements(), at, FIELDS);
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("waits");
        for (LongArrayList turns : waits) {
            json.writeStartArray();
            for (int i = 0; i < turns.size(); i += 2) {
                json.writeArray(new long[] {turns.getLong(i), i + 1 < turns.size() ? turns.getLong(i + 1) : end}, 0, 2);
            }
            json.writeEndArray();
        }
        json.writeEndArray();
    }
}
