package loiter.scheduler.dag;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import loiter.scheduler.JobRequest;
import loiter.scheduler.RddNode;
import loiter.scheduler.Shuffle;
import org.jspecify.annotations.Nullable;

/** The live stages. A shuffle has at most one, which all jobs that need it share, and it lasts as long as they do. */
final class StageGraph {
    private final MapOutputTracker outputs;
    private final Int2ObjectOpenHashMap<Stage> byId = new Int2ObjectOpenHashMap<>();
    private final Map<Shuffle, Stage> byShuffle = new HashMap<>();
    private int nextId;

    StageGraph(MapOutputTracker outputs) {
        this.outputs = outputs;
    }

    @Nullable
    Stage find(int id) {
        return byId.get(id);
    }

    /** Only for a shuffle that a live stage reads. */
    Stage writerOf(Shuffle shuffle) {
        return requireNonNull(byShuffle.get(shuffle));
    }

    /** Finds or makes the job's stages, ancestors first. */
    ActiveJob add(JobRequest request) {
        int id = request.info().id();
        Shuffle mapStage = request.mapStage();
        Stage last = mapStage == null ? create(request.rdd(), null, id) : mapStageOf(mapStage, id);
        ActiveJob job = new ActiveJob(request, last, new ArrayList<>(List.of(last)));
        last.jobs.put(id, job);
        for (int i = 0; i < job.stages().size(); i++) {
            for (Stage parent : job.stages().get(i).parents) {
                if (parent.jobs.put(id, job) == null) {
                    job.stages().add(parent);
                }
            }
        }
        job.stages().sort(Comparator.comparingInt(stage -> stage.id));
        return job;
    }

    /** Forgets the stages that no other job needs, and returns them. Their output stays. */
    List<Stage> remove(ActiveJob job) {
        List<Stage> forgotten = new ArrayList<>();
        for (Stage stage : job.stages()) {
            stage.jobs.remove(job.info().id());
            if (stage.jobs.isEmpty()) {
                stage.isForgotten = true;
                forgotten.add(stage);
                byId.remove(stage.id);
                stage.parents.forEach(parent -> parent.children.remove(stage));
                if (stage.outputs != null) {
                    byShuffle.remove(stage.outputs.shuffle);
                }
            }
        }
        return forgotten;
    }

    private Stage mapStageOf(Shuffle shuffle, int job) {
        if (!byShuffle.containsKey(shuffle)) {
            for (Shuffle ancestor : ancestorsWithoutStage(shuffle.parent())) {
                if (!byShuffle.containsKey(ancestor)) {
                    create(ancestor.parent(), ancestor, job);
                }
            }
            create(shuffle.parent(), shuffle, job);
        }
        return writerOf(shuffle);
    }

    /** The last to be discovered comes first. */
    private Deque<Shuffle> ancestorsWithoutStage(RddNode rdd) {
        Deque<Shuffle> ancestors = new ArrayDeque<>();
        Set<RddNode> visited = new HashSet<>();
        Deque<RddNode> toVisit = new ArrayDeque<>(List.of(rdd));
        while (!toVisit.isEmpty()) {
            RddNode next = toVisit.pop();
            for (Shuffle shuffle : visited.add(next) ? shufflesOf(pipeline(next)) : List.<Shuffle>of()) {
                if (!byShuffle.containsKey(shuffle)) {
                    ancestors.push(shuffle);
                    toVisit.push(shuffle.parent());
                }
            }
        }
        return ancestors;
    }

    private Stage create(RddNode rdd, @Nullable Shuffle output, int job) {
        List<RddNode> pipeline = pipeline(rdd);
        List<Stage> parents = new ArrayList<>();
        for (Shuffle shuffle : shufflesOf(pipeline)) {
            parents.add(mapStageOf(shuffle, job));
        }
        Stage stage = new Stage(nextId++, job, pipeline, parents, output == null ? null : outputs.of(output));
        parents.forEach(parent -> parent.children.add(stage));
        byId.put(stage.id, stage);
        if (output != null) {
            byShuffle.put(output, stage);
        }
        return stage;
    }

    /** Whether the job still has to compute the RDD, were nothing cached. */
    boolean needs(ActiveJob job, RddNode target) {
        Set<Stage> reached = new HashSet<>(List.of(job.finalStage()));
        for (int i = job.stages().size() - 1; i >= 0; i--) {
            Stage stage = job.stages().get(i);
            if (reached.contains(stage)) {
                if (pipeline(stage.rdd).contains(target)) {
                    return true;
                }
                stage.parents.stream().filter(parent -> !parent.isAvailable()).forEach(reached::add);
            }
        }
        return false;
    }

    private static List<RddNode> pipeline(RddNode rdd) {
        return pipeline(rdd, any -> true);
    }

    /** The RDD and its narrow ancestors, each once, as far as they have to be computed. */
    static List<RddNode> pipeline(RddNode rdd, Predicate<RddNode> isComputed) {
        List<RddNode> found = new ArrayList<>();
        Set<RddNode> seen = new HashSet<>();
        if (isComputed.test(rdd)) {
            found.add(rdd);
        }
        for (int i = 0; i < found.size(); i++) {
            for (RddNode parent : found.get(i).narrowParents()) {
                if (seen.add(parent) && isComputed.test(parent)) {
                    found.add(parent);
                }
            }
        }
        return found;
    }

    static List<Shuffle> shufflesOf(List<RddNode> pipeline) {
        List<Shuffle> shuffles = new ArrayList<>();
        pipeline.forEach(rdd -> shuffles.addAll(rdd.shuffles()));
        shuffles.sort(Comparator.comparingInt(Shuffle::rank));
        return shuffles;
    }
}
