package loiter.eventlog.infer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import loiter.conf.Locality;
import loiter.conf.SparkKeys;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedJob;
import loiter.eventlog.read.LoggedStage;
import loiter.eventlog.read.LoggedTask;

/** The stages that ran for the jobs that ended, and which of them fed which. */
final class RecordedGraph {
    private final EventLog log;
    private final Map<Integer, StageSamples> runs = new HashMap<>();
    private final Map<Integer, List<StageSamples>> parents = new HashMap<>();
    private final List<StageSamples> inOrder = new ArrayList<>();

    /** By the id of its last RDD, the stages that wrote a shuffle. */
    private final Map<Integer, List<StageSamples>> writers = new HashMap<>();

    RecordedGraph(EventLog log, List<LoggedJob> jobs, RecordedFleet fleet, Slots slots, RecordedSettings settings) {
        this.log = log;
        Map<Integer, LoggedJob> firstJobs = new TreeMap<>();
        Map<Integer, Long> neededUntil = new HashMap<>();
        for (LoggedJob job : jobs) {
            for (int id : job.stages()) {
                if (log.stage(id).hasRun() && log.stage(id).firstLaunch() <= job.ended()) {
                    firstJobs.putIfAbsent(id, job);
                    neededUntil.merge(id, job.ended(), Math::max);
                }
            }
        }
        int maxFailures = settings.conf().get(SparkKeys.TASK_MAX_FAILURES);
        long wait = settings.shortestWait();
        for (LoggedStage stage : firstJobs.keySet().stream()
                .map(log::stage)
                .sorted(Comparator.comparingLong(LoggedStage::firstLaunch))
                .toList()) {
            if (!repeatsLostWork(stage)) {
                LoggedJob job = requireNonNull(firstJobs.get(stage.id()));
                StageSamples run =
                        new StageSamples(stage, requireNonNull(neededUntil.get(stage.id())), fleet, slots, maxFailures);
                add(run, job);
                plan(run, job, slots, wait);
            }
        }
    }

    /** The replay loses the same executors, and works out for itself what must be done again. */
    private boolean repeatsLostWork(LoggedStage stage) {
        return writers.containsKey(stage.lastRdd().id())
                && stage.isMap()
                && stage.attempts().stream()
                        .allMatch(attempt -> attempt.tasks() < stage.lastRdd().partitions());
    }

    private void add(StageSamples run, LoggedJob job) {
        LoggedStage stage = run.stage;
        List<Integer> ids = stage.parents();
        if (ids == null) {
            ids = job.stages().stream()
                    .filter(id -> log.stage(id).isMap() && log.stage(id).lastFinish() <= stage.firstLaunch())
                    .toList();
        }
        parents.put(stage.id(), resolve(ids, stage.firstLaunch()));
        runs.put(stage.id(), run);
        inOrder.add(run);
        if (stage.isMap() && stage.lastRdd().id() != EventLog.UNKNOWN) {
            writers.computeIfAbsent(stage.lastRdd().id(), id -> new ArrayList<>())
                    .add(run);
        }
    }

    /** The runs that did these stages' work. A skipped stage has a new id, but the last RDD of the one that ran. */
    List<StageSamples> resolve(List<Integer> ids, long before) {
        List<StageSamples> found = new ArrayList<>();
        for (int id : ids) {
            StageSamples run = runs.get(id);
            LoggedStage stage = log.stages().get(id);
            if (run == null && stage != null) {
                for (StageSamples writer : writers.getOrDefault(stage.lastRdd().id(), List.of())) {
                    run = writer.stage.firstLaunch() <= before ? writer : run;
                }
            }
            if (run != null) {
                found.add(run);
            }
        }
        return found.stream().distinct().toList();
    }

    /** The wait for a first launch is the driver's own, unless it was for a slot or for locality. */
    private void plan(StageSamples run, LoggedJob job, Slots slots, long wait) {
        LoggedTask first = run.stage.tasks().get(0);
        long ready = job.submitted();
        for (StageSamples parent : parents(run)) {
            ready = Math.max(ready, parent.lastEndBy(first.launch()));
        }
        long submitted = Math.max(ready, run.submitted());
        long lag = first.launch() - submitted;
        boolean wasDriver = lag < Slots.IDLE_MILLIS
                || ((first.locality() == Locality.PROCESS_LOCAL || lag < wait || wait == 0)
                        && slots.wasIdle(first.executor(), submitted + Slots.IDLE_MILLIS, first.launch()));
        run.offered = wasDriver ? first.launch() : Math.min(submitted, first.launch());
        run.planningMillis = Math.max(0, run.offered - ready);
    }

    /** In order of first launch, so parents come first. */
    List<StageSamples> runs() {
        return inOrder;
    }

    List<StageSamples> parents(StageSamples run) {
        return requireNonNull(parents.get(run.stage.id()));
    }

    /** The job's stage that feeds no other, which Spark numbers last. */
    Optional<StageSamples> finalRun(LoggedJob job) {
        List<Integer> ids = job.stages();
        return ids.isEmpty()
                ? Optional.empty()
                : resolve(ids.subList(ids.size() - 1, ids.size()), job.ended()).stream()
                        .findFirst();
    }
}
