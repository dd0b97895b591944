package loiter.cluster.cost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import loiter.Loiter;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.simulation.Simulation;

/** What a scenario's attempts did. Its hosts a1, a2 (rack a) and b1 (rack b) read 100 MiB a second from disk. */
final class Trace implements Listener {
    static final long MIB = 1 << 20;

    private static final String CLUSTER = """
            name: test
            cluster:
              memory: 800m
              disk: 104857600B/s
              nic: 52428800B/s
              uplink: 26214400B/s
              hosts: [{name: a1, rack: a}, {name: a2, rack: a}, {name: b1, rack: b}]
              executors: [%s]
            """;

    record Task(
            String stage,
            int partition,
            String executor,
            long launch,
            long finish,
            TaskOutcome outcome,
            long input,
            long shuffleRead,
            long shuffleWrite,
            long remote,
            int hits,
            int misses) {
        long millis() {
            return finish - launch;
        }
    }

    final List<Task> tasks = new ArrayList<>();
    final List<String> evictions = new ArrayList<>();
    final List<String> jobs = new ArrayList<>();

    /** Each executor is its id, which starts with its host's name, and has one core unless "x2" or the like follows. */
    static Trace of(String executors, String rest, String... settings) {
        String pinned = Arrays.stream(executors.split(" ", -1))
                .map(executor -> (executor + "x1").split("x", -1))
                .map(parts -> "{id: " + parts[0] + ", host: " + parts[0].substring(0, 2) + ", cores: " + parts[1] + "}")
                .collect(Collectors.joining(", "));
        Loiter loiter = Loiter.parse(CLUSTER.replace("%s", pinned) + rest)
                .with("model.overhead", "0ms")
                .with("model.offerOrder", "fixed");
        for (int i = 0; i < settings.length; i += 2) {
            loiter = loiter.with(settings[i], settings[i + 1]);
        }
        Trace trace = new Trace();
        Simulation.run(loiter.input().scenario(), trace);
        return trace;
    }

    List<Task> of(String stage) {
        return tasks.stream().filter(task -> task.stage().equals(stage)).toList();
    }

    List<Long> millis() {
        return tasks.stream().map(Task::millis).toList();
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        tasks.add(new Task(
                task.stage().stage().name(),
                task.partition(),
                task.executor().id(),
                task.launchMillis(),
                now,
                outcome,
                task.inputBytes(),
                task.shuffleReadBytes(),
                task.shuffleWriteBytes(),
                task.remoteBytes(),
                task.cacheHits(),
                task.cacheMisses()));
    }

    @Override
    public void blockEvicted(long now, ExecutorInfo executor, String rdd, int partition) {
        evictions.add(rdd + partition);
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        jobs.add((outcome + " at " + now + " " + reason).strip());
    }
}
