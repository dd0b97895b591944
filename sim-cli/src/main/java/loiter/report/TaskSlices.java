package loiter.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import loiter.conf.Locality;
import loiter.event.ExecutorInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The tasks of a run of any size in constant space: added up by group of executors, slice of time and kind. */
final class TaskSlices {
    private static final int MOST_GROUPS = 50;
    private static final int UNSUCCESSFUL = Locality.values().length;

    /** What all the cores of a group are written as. */
    private static final int FULL = 1000;

    /** Executors that joined one after another. */
    private static final class Group {
        final Level held = new Level();

        /** The busy cores at each locality, then those of attempts that did not succeed. */
        final @Nullable Level[] busy = new Level[UNSUCCESSFUL + 1];

        final ExecutorInfo first;
        ExecutorInfo last;
        int executors;

        Group(ExecutorInfo first) {
            this.first = first;
            this.last = first;
        }

        Level busy(int kind) {
            Level level = busy[kind];
            if (level == null) {
                level = new Level();
                busy[kind] = level;
            }
            return level;
        }

        Group absorb(Group next) {
            held.add(next.held);
            for (int kind = 0; kind < busy.length; kind++) {
                if (next.busy[kind] != null) {
                    busy(kind).add(next.busy(kind));
                }
            }
            last = next.last;
            executors += next.executors;
            return this;
        }
    }

    private List<Group> groups = new ArrayList<>();

    /** A group has two to the power of this many executors. */
    private int doublings;

    private long tasks;

    void executorAdded(long now, int row, ExecutorInfo executor) {
        if (row >> doublings == MOST_GROUPS) {
            List<Group> pairs = new ArrayList<>();
            for (int i = 0; i < MOST_GROUPS; i += 2) {
                pairs.add(groups.get(i).absorb(groups.get(i + 1)));
            }
            groups = pairs;
            doublings++;
        }
        if (row >> doublings == groups.size()) {
            groups.add(new Group(executor));
        }
        Group group = groups.get(row >> doublings);
        group.last = executor;
        group.executors++;
        group.held.change(now, executor.cores());
    }

    void executorRemoved(long now, int row, ExecutorInfo executor) {
        groups.get(row >> doublings).held.change(now, -executor.cores());
    }

    void taskEnded(long now, int row, TaskInfo task, TaskOutcome outcome) {
        tasks++;
        Level level = groups.get(row >> doublings)
                .busy(outcome == TaskOutcome.SUCCESS ? task.locality().ordinal() : UNSUCCESSFUL);
        double cores = task.executor().app().coresPerTask();
        level.change(task.launchMillis(), cores);
        level.change(now, -cores);
    }

    /** Idle time is known for whole applications, so each group gets its share of that for locality. */
    void write(JsonGenerator json, long end, double[] waitingShares, Function<ExecutorInfo, String> names) {
        json.writeNumberProperty("taskCount", tasks);
        json.writeNumberProperty("sliceMillis", Level.sliceMillis(end));
        json.writeNumberProperty("full", FULL);
        Data.objects(json, "groups", groups, group -> {
            json.writeNumberProperty("executors", group.executors);
            Data.objects(json, "ends", List.of(group.first, group.last), executor -> {
                json.writeStringProperty("id", names.apply(executor));
                json.writeStringProperty("host", executor.host());
            });
            json.writeArrayPropertyStart("layers");
            writeLayers(json, group, end, waitingShares);
            json.writeEndArray();
        });
    }

    private static void writeLayers(JsonGenerator json, Group group, long end, double[] waitingShares) {
        double[] free = group.held.means(end);
        double peak = Arrays.stream(free).max().orElse(0);
        for (Level level : group.busy) {
            double[] busy = level == null ? new double[0] : level.means(end);
            for (int i = 0; i < busy.length; i++) {
                free[i] = Math.max(0, free[i] - busy[i]);
            }
            writeShares(json, busy.length, peak, i -> busy[i]);
        }
        writeShares(json, free.length, peak, i -> free[i] * waitingShares[i]);
        writeShares(json, free.length, peak, i -> free[i] * (1 - waitingShares[i]));
    }

    /** Leaves off the zeros at the end. A share too small for the scale is rounded up, so that it still shows. */
    private static void writeShares(JsonGenerator json, int slices, double peak, IntToDoubleFunction cores) {
        int[] shares = new int[slices];
        int length = 0;
        for (int i = 0; i < slices; i++) {
            double share = FULL * cores.applyAsDouble(i) / peak;
            shares[i] = share > 1e-3 ? (int) Math.max(1, Math.round(share)) : 0;
            length = shares[i] > 0 ? i + 1 : length;
        }
        json.writeArray(shares, 0, length);
    }
}
