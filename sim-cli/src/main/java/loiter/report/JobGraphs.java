package loiter.report;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.explain.Words;
import loiter.metrics.Units;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Listens to a run for the stage graphs of its most telling jobs: the first and the slowest of each name. */
final class JobGraphs implements Listener {
    private static final int MOST_NAMES = 30;
    private static final int MOST_STAGES = 100;
    private static final int MOST_RDDS = 6;

    /** A stage, which several live jobs may share. */
    private static final class Stage {
        final StageInfo info;
        int liveJobs;
        int attempts;
        long tasks;
        long start;
        long end = -1;
        long cacheHits;
        long cacheMisses;
        boolean failed;

        Stage(StageInfo info) {
            this.info = info;
        }
    }

    private record Ended(JobInfo job, List<Stage> stages, long millis, JobOutcome outcome) {
        boolean ran(Stage stage) {
            return stage.attempts > 0 && stage.end >= job.submitMillis();
        }
    }

    private record Pair(Ended first, Ended slowest) {}

    private final Long2ObjectOpenHashMap<Stage> stages = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<List<Stage>> liveJobs = new Long2ObjectOpenHashMap<>();
    private final Map<String, Pair> kept = new LinkedHashMap<>();
    private long jobs;

    private static long key(JobInfo job, int id) {
        return (long) job.app().index() << 32 | id;
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> graph) {
        List<Stage> own = new ArrayList<>(graph.size());
        for (StageInfo info : graph) {
            Stage stage = stages.computeIfAbsent(key(job, info.id()), absent -> new Stage(info));
            stage.liveJobs++;
            own.add(stage);
        }
        liveJobs.put(key(job, job.id()), own);
    }

    @Override
    public void stageSubmitted(long now, StageAttempt attempt) {
        Stage stage = find(attempt);
        if (stage != null && stage.attempts++ == 0) {
            stage.start = now;
            stage.tasks = attempt.tasks();
        }
    }

    @Override
    public void stageEnded(long now, StageAttempt attempt, String failure) {
        Stage stage = find(attempt);
        if (stage != null) {
            stage.end = now;
            stage.failed = !failure.isEmpty();
        }
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        Stage stage = task.cacheHits() + task.cacheMisses() > 0 ? find(task.stage()) : null;
        if (stage != null) {
            stage.cacheHits += task.cacheHits();
            stage.cacheMisses += task.cacheMisses();
        }
    }

    private @Nullable Stage find(StageAttempt attempt) {
        return stages.get(key(attempt.job(), attempt.stage().id()));
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        jobs++;
        Ended ended = new Ended(job, liveJobs.remove(key(job, job.id())), now - job.submitMillis(), outcome);
        for (Stage stage : ended.stages()) {
            if (--stage.liveJobs == 0) {
                stages.remove(key(job, stage.info.id()));
            }
        }
        kept.merge(job.name(), new Pair(ended, ended), (known, added) -> {
            // The first copy is shown anyway, and often is the only one that fills the cache.
            boolean replaces = known.slowest().job().id() == known.first().job().id()
                    || ended.millis() > known.slowest().millis();
            return replaces ? new Pair(known.first(), ended) : known;
        });
        if (kept.size() > MOST_NAMES) {
            kept.remove(Collections.min(
                            kept.values(),
                            Comparator.comparingLong(pair -> Math.max(
                                    pair.first().millis(), pair.slowest().millis())))
                    .first()
                    .job()
                    .name());
        }
    }

    void write(JsonGenerator json) {
        List<Ended> shown = new ArrayList<>();
        for (Pair pair : kept.values()) {
            shown.addAll(
                    pair.first().job().equals(pair.slowest().job())
                            ? List.of(pair.first())
                            : List.of(pair.first(), pair.slowest()));
        }
        shown.removeIf(job -> job.stages().isEmpty());
        shown.sort(Comparator.comparingLong(job -> -job.millis()));
        json.writeNumberProperty("jobCount", jobs);
        Data.objects(json, "jobs", shown, job -> write(json, job));
    }

    private static void write(JsonGenerator json, Ended job) {
        List<Stage> all = job.stages().stream()
                .sorted(Comparator.comparingInt(stage -> stage.info.id()))
                .toList();
        int omitted = Math.max(0, all.size() - MOST_STAGES);
        Set<Stage> critical = critical(job, all);
        String outcome = job.outcome() == JobOutcome.SUCCEEDED
                ? ""
                : ", " + job.outcome().word();
        json.writeStringProperty(
                "label",
                job.job().name() + (job.job().copy() > 0 ? ", copy " + job.job().copy() : "") + " ("
                        + Units.time((double) job.millis()) + outcome + ")");
        json.writeNumberProperty("omitted", omitted);
        Data.objects(json, "stages", all.subList(omitted, all.size()), stage -> {
            String unrun = job.outcome() == JobOutcome.SUCCEEDED ? "skipped" : "not run";
            json.writeNumberProperty("id", stage.info.id());
            json.writeStringProperty("title", Words.shortStage(stage.info));
            json.writeStringProperty("state", !job.ran(stage) ? unrun : stage.failed ? "unfinished" : "ran");
            json.writeBooleanProperty("critical", critical.contains(stage));
            json.writeNumberProperty("tasks", stage.tasks);
            json.writeNumberProperty("millis", Math.max(0, stage.end - stage.start));
            json.writeNumberProperty("attempts", stage.attempts);
            json.writeNumberProperty("cacheHits", stage.cacheHits);
            json.writeNumberProperty("cacheMisses", stage.cacheMisses);
            Data.numbers(
                    json,
                    "parents",
                    stage.info.parents().stream().mapToDouble(id -> id).toArray());
            writeRdds(json, stage.info.rdds());
        });
    }

    /** From the final stage back through the parents that ended last. */
    private static Set<Stage> critical(Ended job, List<Stage> inOrder) {
        Map<Integer, Stage> byId = new HashMap<>();
        inOrder.forEach(stage -> byId.put(stage.info.id(), stage));
        Set<Stage> chain = new HashSet<>();
        Stage stage = inOrder.get(inOrder.size() - 1);
        while (stage != null && job.ran(stage)) {
            chain.add(stage);
            stage = stage.info.parents().stream()
                    .map(byId::get)
                    .filter(Objects::nonNull)
                    .max(Comparator.comparingLong(parent -> parent.end))
                    .orElse(null);
        }
        return chain;
    }

    /** In the order in which they are computed. Of a long pipeline, the cached ones are named first. */
    private static void writeRdds(JsonGenerator json, List<StageInfo.RddInfo> rdds) {
        List<StageInfo.RddInfo> named = IntStream.range(0, rdds.size())
                .boxed()
                .sorted(Comparator.comparing(i -> i > 0 && !rdds.get(i).persisted()))
                .limit(MOST_RDDS)
                .sorted(Comparator.reverseOrder())
                .map(rdds::get)
                .toList();
        json.writeNumberProperty("moreRdds", rdds.size() - named.size());
        Data.objects(json, "rdds", named, rdd -> {
            json.writeStringProperty("name", rdd.name());
            json.writeBooleanProperty("cached", rdd.persisted());
        });
    }
}
