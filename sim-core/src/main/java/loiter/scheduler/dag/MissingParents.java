package loiter.scheduler.dag;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import loiter.scheduler.RddNode;
import loiter.scheduler.Shuffle;

/**
 * The parents that a stage needs and whose output is not all there, with what that answer rested on. While it holds, a
 * stage with thousands of parents need not look over them all whenever one finishes.
 */
final class MissingParents {
    /** In order of id. */
    final List<Stage> missing = new ArrayList<>();

    final List<Stage> available = new ArrayList<>();

    /** In the order of the search, since asking about an RDD makes the planner remember its cache. */
    private final List<Answer> answers = new ArrayList<>();

    private final Predicate<RddNode> isCachedWhole;
    private final int setbacks;

    /** All before this one have become available since. */
    private int firstMissing;

    private record Answer(RddNode rdd, boolean wasCachedWhole) {}

    /**
     * An RDD that is cached whole cuts off all that lies behind it. One uncached partition needs all of it.
     *
     * @param setbacks counts whatever can take away output, or stop a stage that is under way
     */
    MissingParents(Stage stage, StageGraph graph, Predicate<RddNode> isCachedWhole, int setbacks) {
        this.isCachedWhole = isCachedWhole;
        this.setbacks = setbacks;
        for (Shuffle shuffle : StageGraph.shufflesOf(StageGraph.pipeline(stage.rdd, rdd -> !askAndNote(rdd)))) {
            Stage parent = graph.writerOf(shuffle);
            (parent.isAvailable() ? available : missing).add(parent);
        }
        missing.sort(Comparator.comparingInt(parent -> parent.id));
    }

    private boolean askAndNote(RddNode rdd) {
        boolean isWhole = isCachedWhole.test(rdd);
        if (rdd.isPersisted()) {
            answers.add(new Answer(rdd, isWhole));
        }
        return isWhole;
    }

    /** Whether some are still missing, and no others can be. */
    boolean areStillAwaited(int setbacksNow) {
        while (firstMissing < missing.size() && missing.get(firstMissing).isAvailable()) {
            firstMissing++;
        }
        return firstMissing < missing.size()
                && setbacksNow == setbacks
                && answers.stream().allMatch(answer -> isCachedWhole.test(answer.rdd()) == answer.wasCachedWhole());
    }
}
