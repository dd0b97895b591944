package loiter.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.StageInfo.RddInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.scenario.Job;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;

/** Holds a run to what must be true of any scheduler. It knows only the scenario and what every listener is told. */
public final class Checker implements Listener {
    private final Scenario scenario;
    private final Map<String, Rdd> rdds = new HashMap<>();
    private final Map<AppInfo, Books> apps = new HashMap<>();
    private final Map<String, Integer> coresTaken = new HashMap<>();
    private final List<Ending> endings = new ArrayList<>();
    private final List<String> events = new ArrayList<>();
    private long now;
    private double heldCoreMillis;
    private double busyCoreMillis;

    /** How a job ended. */
    public record Ending(JobOutcome outcome, String reason) {}

    /** An executor. Its times count events, which orders those of one millisecond. */
    private static final class Member {
        final ExecutorInfo info;
        int running;
        long filesLostAt = Long.MAX_VALUE;

        Member(ExecutorInfo info) {
            this.info = info;
        }
    }

    private record Output(Member writer, long writtenAt) {}

    /** A partition of the RDD that a map stage ends in, or of a result stage. */
    private record Piece(boolean isMap, int owner, int partition) {
        static Piece of(StageInfo stage, int partition) {
            return new Piece(stage.isMap(), stage.isMap() ? stage.rdds().get(0).id() : stage.id(), partition);
        }
    }

    private static final class Books {
        final SparkConf spark;
        final List<Member> everJoined = new ArrayList<>();
        final Map<String, Member> executors = new HashMap<>();
        final Map<Long, Long> launches = new HashMap<>();
        final Map<Integer, StageInfo> stages = new HashMap<>();
        final Set<Integer> runningStages = new HashSet<>();
        final Map<JobInfo, List<StageInfo>> jobs = new HashMap<>();
        final Map<Piece, List<Output>> outputs = new HashMap<>();
        int heldCores;

        Books(SparkConf spark) {
            this.spark = spark;
        }
    }

    public Checker(Scenario scenario) {
        this.scenario = scenario;
        scenario.rdds().forEach(rdd -> rdds.put(rdd.name(), rdd));
    }

    /** All that happened, in words. */
    public List<String> events() {
        return events;
    }

    public List<Ending> endings() {
        return endings;
    }

    /** Checks what can be known only once the run is over. */
    public void checkEnd(Summary summary) {
        assertThat(apps).as("applications that never ended").isEmpty();
        assertThat(endings)
                .as("every copy of every job ends")
                .hasSize(scenario.apps().stream()
                        .flatMap(app -> app.jobs().stream())
                        .mapToInt(Job::count)
                        .sum());
        double busy = summary.get(Metric.USEFUL_CORE_MS) + summary.get(Metric.WASTED_CORE_MS);
        double idle = summary.get(Metric.IDLE_LOCALITY_CORE_MS) + summary.get(Metric.IDLE_NO_WORK_CORE_MS);
        assertThat(busy).as("busy core time").isEqualTo(busyCoreMillis);
        assertThat(summary.get(Metric.HELD_CORE_MS)).as("held core time").isEqualTo(heldCoreMillis);
        assertThat(busy + idle).as("the parts of core time").isEqualTo(heldCoreMillis);
    }

    private Books note(long time, AppInfo app, String event) {
        require(time >= now, "time runs backwards");
        apps.forEach((each, books) -> {
            heldCoreMillis += (double) (time - now) * books.heldCores;
            busyCoreMillis += (double) (time - now) * books.launches.size() * each.coresPerTask();
        });
        now = time;
        events.add(time + " " + app.name() + " " + event);
        require(apps.containsKey(app), "the application is not running");
        return apps.get(app);
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            List<String> latest = events.subList(Math.max(0, events.size() - 25), events.size());
            throw new AssertionError(otherwise + ", after:\n" + String.join("\n", latest));
        }
    }

    @Override
    public void appStarted(long time, AppInfo app) {
        require(apps.put(app, new Books(scenario.apps().get(app.index()).spark())) == null, "it starts twice");
        note(time, app, "starts");
    }

    @Override
    public void appEnded(long time, AppInfo app) {
        Books books = note(time, app, "ends");
        require(books.executors.isEmpty() && books.launches.isEmpty(), "executors or attempts outlive it");
        require(books.jobs.isEmpty() && books.runningStages.isEmpty(), "jobs or stages outlive it");
        apps.remove(app);
    }

    @Override
    public void executorAdded(long time, ExecutorInfo executor) {
        Books books = note(time, executor.app(), "gains " + executor.id() + " on " + executor.host());
        require(books.everJoined.stream().noneMatch(old -> old.info.id().equals(executor.id())), "an id is used again");
        Member member = new Member(executor);
        books.everJoined.add(member);
        books.executors.put(executor.id(), member);
        books.heldCores += executor.cores();
        int taken = coresTaken.merge(executor.host(), executor.cores(), Integer::sum);
        boolean hasRoom = scenario.cluster().hosts().stream()
                .anyMatch(host -> executor.host().startsWith(host.name()) && taken <= host.cores());
        require(hasRoom || !scenario.cluster().executors().isEmpty(), "a host's cores are given out twice");
    }

    @Override
    public void executorRemoved(long time, ExecutorInfo executor, String reason) {
        Books books = note(time, executor.app(), "loses " + executor.id() + ": " + reason);
        Member member = books.executors.remove(executor.id());
        require(member != null && member.running == 0, "it was not there, or still runs attempts");
        books.heldCores -= executor.cores();
        coresTaken.merge(executor.host(), -executor.cores(), Integer::sum);
        for (Member other : books.everJoined) {
            boolean losesFiles = books.spark.get(SparkKeys.SHUFFLE_SERVICE_ENABLED)
                    ? reason.equals("its host was lost") && other.info.host().equals(executor.host())
                    : other == member && !reason.equals("released");
            if (losesFiles && !books.spark.get(SparkKeys.STORAGE_DECOMMISSION_ENABLED)) {
                other.filesLostAt = Math.min(other.filesLostAt, events.size());
            }
        }
    }

    @Override
    public void jobSubmitted(long time, JobInfo job, List<StageInfo> stages) {
        Books books = note(time, job.app(), "submits job " + job.id() + " " + job.name());
        require(books.jobs.put(job, stages) == null, "a job is submitted twice");
        stages.forEach(stage -> books.stages.put(stage.id(), stage));
    }

    @Override
    public void jobEnded(long time, JobInfo job, JobOutcome outcome, String reason) {
        Books books = note(time, job.app(), "ends job " + job.id() + " " + outcome + " " + reason);
        List<StageInfo> stages = books.jobs.remove(job);
        require(stages != null, "the job is not active");
        require(reason.isEmpty() == (outcome == JobOutcome.SUCCEEDED), "only a success needs no reason");
        endings.add(new Ending(outcome, reason));
        for (StageInfo stage : outcome == JobOutcome.SUCCEEDED ? stages : List.<StageInfo>of()) {
            require(stage.isMap() || hasAll(books, stage, output -> true), "it succeeds with a result missing");
        }
    }

    @Override
    public void stageSubmitted(long time, StageAttempt attempt) {
        StageInfo stage = attempt.stage();
        Books books = note(time, attempt.job().app(), "submits stage " + stage.id() + "." + attempt.number());
        require(books.runningStages.add(stage.id()), "the stage is running already");
        if (stage.rdds().stream().noneMatch(RddInfo::persisted)) {
            requireParents(books, stage, output -> true, "it starts before its parents have ended");
        }
    }

    @Override
    public void stageEnded(long time, StageAttempt attempt, String failure) {
        int stage = attempt.stage().id();
        Books books = note(time, attempt.job().app(), "ends stage " + stage + " " + failure);
        require(books.runningStages.remove(stage), "the stage is not running");
    }

    @Override
    public void taskStarted(long time, TaskInfo task) {
        ExecutorInfo executor = task.executor();
        Books books = note(time, executor.app(), "starts " + describe(task) + " " + task.locality());
        Member member = books.executors.get(executor.id());
        require(member != null, "its executor is not there");
        require(++member.running * executor.app().coresPerTask() <= executor.cores(), "a slot is double-booked");
        require(books.launches.put(task.id(), (long) events.size()) == null, "it starts twice");
    }

    @Override
    public void taskEnded(long time, TaskInfo task, TaskOutcome outcome) {
        Books books = note(time, task.executor().app(), "ends " + describe(task) + " " + outcome);
        Long launch = books.launches.remove(task.id());
        require(launch != null, "it is not running");
        Member member = books.executors.get(task.executor().id());
        member.running--;
        if (outcome != TaskOutcome.SUCCESS) {
            return;
        }
        StageInfo stage = task.stage().stage();
        boolean readsEveryParent = task.cacheHits() == 0
                && stage.rdds().stream()
                        .allMatch(rdd -> rdds.get(rdd.name()).union().isEmpty());
        if (readsEveryParent) {
            // The slowdown model reads at the launch, and the other at some time before the end.
            long latest = scenario.model().slowdown() == null ? events.size() : launch;
            Predicate<Output> wasThere = output -> output.writtenAt() < latest && output.writer().filesLostAt > launch;
            requireParents(books, stage, wasThere, "it has read an output that does not exist");
        }
        books.outputs
                .computeIfAbsent(Piece.of(stage, task.partition()), piece -> new ArrayList<>())
                .add(new Output(member, events.size()));
    }

    @Override
    public void coresChanged(long time, AppInfo app, double held, double busy, double waiting) {
        Books books = note(time, app, "holds " + held + ", uses " + busy + ", could use " + waiting);
        require(held == books.heldCores && busy == books.launches.size() * app.coresPerTask(), "cores are miscounted");
        require(waiting >= 0 && busy + waiting <= held, "more cores wait than are free");
    }

    private static String describe(TaskInfo task) {
        return "task " + task.id() + " (" + task.stage().stage().id() + "."
                + task.stage().number() + ":" + task.partition() + ") on "
                + task.executor().id();
    }

    private void requireParents(Books books, StageInfo stage, Predicate<Output> counts, String otherwise) {
        stage.parents().forEach(parent -> require(hasAll(books, books.stages.get(parent), counts), otherwise));
    }

    private static boolean hasAll(Books books, StageInfo stage, Predicate<Output> counts) {
        return IntStream.range(0, stage.rdds().get(0).partitions())
                .allMatch(partition -> books.outputs.getOrDefault(Piece.of(stage, partition), List.of()).stream()
                        .anyMatch(counts));
    }
}
