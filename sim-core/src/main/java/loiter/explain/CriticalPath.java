package loiter.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.metrics.Units;
import org.jspecify.annotations.Nullable;

/**
 * The chain of stages that ended last, back through the jobs that each job waited for. Its steps add up to the makespan.
 *
 * @param steps in order of time; the copies of a repeated job share theirs
 */
public record CriticalPath(List<Step> steps) {

    /**
     * A stage, or a pause between stages.
     *
     * @param times how often it is on the path
     * @param from the start of its longest time there, which {@code bound} and {@code reason} describe
     */
    public record Step(String label, int times, long from, long to, TimeSpent spent, Bound bound, String reason) {
        public double millis() {
            return spent.total();
        }
    }

    /** The steps that take longest, still in order of time. */
    public List<Step> longest(int count) {
        Set<Step> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        steps.stream()
                .sorted(Comparator.comparingDouble(step -> -step.millis()))
                .limit(count)
                .forEach(kept::add);
        return steps.stream().filter(kept::contains).toList();
    }

    public double millis() {
        double millis = 0;
        for (Step step : steps) {
            millis += step.millis();
        }
        return millis;
    }

    /** A sentence about the steps that are not among these, or nothing. */
    public String describeRest(List<Step> shown) {
        int left = steps.size() - shown.size();
        return left == 0
                ? ""
                : "Not shown: " + Units.count(left, "shorter step") + ", "
                        + Units.time(millis() - new CriticalPath(shown).millis()) + " in all.";
    }

    static CriticalPath endingWith(@Nullable JobRun lastJob, long firstSubmission) {
        Walk walk = new Walk();
        for (JobRun job = lastJob; job != null; job = job.before) {
            long reached = job.end;
            for (StageRun stage : job.chain()) {
                walk.pause(
                        "between stages", "the driver, before it offers the next stage's tasks", stage.end(), reached);
                reached = Math.max(stage.start(), job.info.submitMillis());
                walk.stage(job, stage, reached);
            }
            long submitted = job.info.submitMillis();
            walk.pause(
                    Words.job(job.info),
                    job.last == null
                            ? "none of its stages ended in this time"
                            : "the driver, before it offers the first tasks",
                    submitted,
                    reached);
            if (job.before != null) {
                walk.pause("between jobs", "the driver, before it submits the next job", job.before.end, submitted);
            } else {
                walk.pause(
                        "until " + Words.job(job.info),
                        "the time at which it is submitted",
                        firstSubmission,
                        submitted);
            }
        }
        return new CriticalPath(walk.steps());
    }

    /** Gathers the steps from the end backwards. */
    private static final class Walk {
        private static final class Group {
            int times;
            long from;
            long to = -1;
            TimeSpent spent = TimeSpent.NONE;
            String label = "";
            String reason = "";

            @Nullable
            StageRun stage;
        }

        private final Map<List<String>, Group> groups = new LinkedHashMap<>();

        void pause(String label, String reason, long from, long to) {
            if (to > from) {
                Group group = add(List.of(label), from, to, TimeSpent.idle((double) (to - from)), null);
                group.label = label;
                group.reason = reason;
            }
        }

        void stage(JobRun job, StageRun stage, long from) {
            add(List.of(job.info.name(), stage.attempt.stage().name()), from, stage.end(), job.timeIn(stage), stage);
        }

        private Group add(List<String> key, long from, long to, TimeSpent spent, @Nullable StageRun stage) {
            Group group = groups.computeIfAbsent(key, absent -> new Group());
            group.times++;
            group.spent = group.spent.plus(spent);
            if (to - from >= group.to - group.from) {
                group.from = from;
                group.to = to;
                group.stage = stage;
            }
            return group;
        }

        List<Step> steps() {
            List<Step> steps = new ArrayList<>();
            for (Group group : groups.values()) {
                StageRun stage = group.stage;
                String label = stage == null ? group.label : stage.label();
                steps.add(new Step(
                        group.times == 1
                                ? label
                                : stage == null
                                        ? label + ", " + Words.times(group.times)
                                        : label + " and " + Units.count(group.times - 1) + " like it",
                        group.times,
                        group.from,
                        group.to,
                        group.spent,
                        stage == null ? Bound.SUBMISSION : stage.bound(),
                        stage == null ? group.reason : reason(stage) + (group.times > 1 ? ", in the slowest" : "")));
            }
            Collections.reverse(steps);
            steps.sort(Comparator.comparingLong(Step::from));
            return steps;
        }
    }

    private static String reason(StageRun stage) {
        TimeSpent spent = stage.timeSpent();
        StageTimes times = stage.times;
        String tasks = Units.count(stage.attempt.tasks(), "task");
        return switch (stage.bound()) {
            case LOCALITY_WAIT -> "the locality wait, for about " + Units.time(spent.locality());
            case CORES -> "cores: " + tasks + " of " + Units.time(times.mean()) + " on " + Words.cores(stage.cores());
            case OTHER_STAGES -> "other stages, which held the cores for " + Units.time(spent.queueing());
            case EXECUTOR_START -> "the wait for executors, about " + Units.time(spent.executors());
            case LONG_TASK ->
                "one long task: " + Units.time((double) times.lastMillis()) + " against a mean of "
                        + Units.time(times.meanOfAllButLast());
            case TASK_TIME ->
                "task time: " + tasks + (stage.attempt.tasks() > 1 ? " of up to " : " of ")
                        + Units.time((double) times.lastMillis());
            case FAILURES, SUBMISSION ->
                times.failures() > 0
                        ? "failures: " + Units.count(times.failures(), "attempt") + " lost"
                        : "it did not finish, or had to redo lost output";
        };
    }
}
