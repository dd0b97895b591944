package loiter.report;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.Listener;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Listens to a run for what its executors did over time. Past a size it keeps sums in place of single tasks. */
final class Timeline implements Listener {
    private final Load load = new Load();
    private final TaskSlices slices = new TaskSlices();
    private @Nullable TaskBoxes boxes = new TaskBoxes();

    /** For each application, the rows of its executors. Rows are numbered in order of joining. */
    private final List<IntArrayList> rowsOfApps = new ArrayList<>();

    private int rows;
    private long end;
    private long firstSubmission = -1;

    @Override
    public void appStarted(long now, AppInfo app) {
        while (rowsOfApps.size() <= app.index()) {
            rowsOfApps.add(new IntArrayList());
        }
    }

    @Override
    public void appEnded(long now, AppInfo app) {
        coresChanged(now, app, 0, 0, 0);
    }

    @Override
    public void executorAdded(long now, ExecutorInfo executor) {
        end = now;
        rowsOfApps.get(executor.app().index()).add(rows);
        slices.executorAdded(now, rows++, executor);
        if (boxes != null) {
            boxes.executorAdded(now, executor);
            boxes = boxes.isFull() ? null : boxes;
        }
    }

    @Override
    public void executorRemoved(long now, ExecutorInfo executor, String reason) {
        end = now;
        slices.executorRemoved(now, rowOf(executor), executor);
        if (boxes != null) {
            boxes.executorRemoved(now, rowOf(executor), reason);
        }
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {
        firstSubmission = firstSubmission < 0 ? now : firstSubmission;
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        end = now;
        int row = rowOf(task.executor());
        slices.taskEnded(now, row, task, outcome);
        if (boxes != null) {
            boxes.taskEnded(now, row, task, outcome);
            boxes = boxes.isFull() ? null : boxes;
        }
    }

    @Override
    public void coresChanged(long now, AppInfo app, double held, double busy, double waiting) {
        end = now;
        load.coresChanged(now, app, held, busy, waiting);
        if (boxes != null) {
            boxes.waitingChanged(now, app, waiting > 0);
        }
    }

    @Override
    public void networkChanged(long now, double betweenHosts, double betweenRacks) {
        end = now;
        load.networkChanged(now, betweenHosts, betweenRacks);
    }

    void write(JsonGenerator json) {
        json.writeNumberProperty("end", end);
        if (boxes != null) {
            boxes.write(json, end, this::nameOf);
        } else {
            slices.write(json, end, load.waitingShares(end), this::nameOf);
        }
    }

    long firstSubmission() {
        return Math.max(0, firstSubmission);
    }

    void writeLoad(JsonGenerator json) {
        load.write(json, end);
    }

    private int rowOf(ExecutorInfo executor) {
        return rowsOfApps.get(executor.app().index()).getInt(executor.index());
    }

    private String nameOf(ExecutorInfo executor) {
        return rowsOfApps.size() > 1 ? executor.app().name() + "/" + executor.id() : executor.id();
    }
}
