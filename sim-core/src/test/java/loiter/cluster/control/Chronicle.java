package loiter.cluster.control;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import loiter.Typed;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.input.Input;
import loiter.simulation.Simulation;
import org.apache.commons.lang3.ArrayUtils;

/** What became of a scenario's executors and jobs, with no overhead on its tasks. */
final class Chronicle implements Listener {
    /** An executor's stay. One that lasts until its application ends has no time of leaving. */
    record Stay(ExecutorInfo info, long joined, long left, String reason) {
        static final long NEVER = -1;

        String place() {
            return info.id() + "@" + info.host() + "x" + info.cores();
        }
    }

    record Attempt(String stage, String executor, long launch, long finish, TaskOutcome outcome) {}

    final List<Stay> stays = new ArrayList<>();
    final List<Attempt> attempts = new ArrayList<>();
    final List<Long> submissions = new ArrayList<>();
    final List<String> jobs = new ArrayList<>();
    double cost = Double.NaN;

    /** Each setting is {@code KEY=VALUE}, and is applied whether or not it can take effect. */
    static Chronicle of(String yaml, String... settings) {
        Input input = Typed.with(Input.parse("test.yaml", yaml), ArrayUtils.insert(0, settings, "model.overhead=0ms"));
        Chronicle chronicle = new Chronicle();
        Simulation.run(input.scenario(), chronicle);
        return chronicle;
    }

    /** Each executor as {@code id@HOSTxCORES}, in order of joining. */
    String places() {
        return stays.stream().map(Stay::place).collect(Collectors.joining(" "));
    }

    List<Long> joins() {
        return stays.stream().map(Stay::joined).toList();
    }

    /** Each executor that left before its application ended, as {@code id at TIME}, in order of joining. */
    List<String> departures() {
        return stays.stream()
                .filter(stay -> stay.left() != Stay.NEVER)
                .map(stay -> stay.info().id() + " at " + stay.left())
                .toList();
    }

    long count(String stage, TaskOutcome outcome) {
        return attempts.stream()
                .filter(attempt -> attempt.stage().equals(stage) && attempt.outcome() == outcome)
                .count();
    }

    @Override
    public void executorAdded(long now, ExecutorInfo executor) {
        stays.add(new Stay(executor, now, Stay.NEVER, ""));
    }

    @Override
    public void executorRemoved(long now, ExecutorInfo executor, String reason) {
        if (!reason.equals("the application has ended")) {
            stays.replaceAll(
                    stay -> stay.info().equals(executor) ? new Stay(executor, stay.joined(), now, reason) : stay);
        }
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        attempts.add(new Attempt(task.stage().stage().name(), task.executor().id(), task.launchMillis(), now, outcome));
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {
        submissions.add(now);
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        jobs.add((outcome + " at " + now + " " + reason).strip());
    }

    @Override
    public void billed(long now, double amount) {
        cost = amount;
    }
}
