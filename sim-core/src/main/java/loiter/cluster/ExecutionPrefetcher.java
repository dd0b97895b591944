package loiter.cluster;

import loiter.engine.Prefetcher;
import loiter.engine.Step;
import loiter.engine.Touchable;

/** Fetches what the end of an attempt needs, and the launch that follows it. */
final class ExecutionPrefetcher implements Prefetcher {
    // About how many running attempts fit in the processor's cache, and how many running stages.
    private static final int ATTEMPTS_IN_CACHE = 3000;
    private static final int STAGES_IN_CACHE = 400;

    private final Execution[] executions = new Execution[BATCH];

    /** Storing an attempt in an array of its own type would wait for its memory, to check that type. */
    private final Object[] attempts = new Object[BATCH];

    private boolean hasManyAttempts;
    private boolean hasManyStages;

    @Override
    public boolean isNeededFor(Step sample, int scheduled) {
        hasManyAttempts = scheduled > ATTEMPTS_IN_CACHE;
        hasManyStages = scheduled > STAGES_IN_CACHE
                && sample instanceof Execution execution
                && execution.launched().runningInSet() < scheduled / STAGES_IN_CACHE + 1;
        return hasManyAttempts || hasManyStages;
    }

    @Override
    public long touch(Step[] steps, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += steps[i] instanceof Execution execution ? execution.touchFields() : 0;
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (steps[i] instanceof Execution execution) {
                executions[found] = execution;
                attempts[found++] = execution.launched();
            }
        }
        if (found < count || executions[0].costState != null) {
            sum += touchCostModel(steps, count);
        }
        if (found == 0) {
            return sum;
        }
        sum += executions[0].launched().touchAll(attempts, found, hasManyStages, hasManyAttempts);
        return sum + (hasManyStages ? touchRdds(found) : 0) + (hasManyAttempts ? touchExecutors(found) : 0);
    }

    private static long touchCostModel(Step[] steps, int count) {
        long sum = 0;
        for (int depth = 0; depth < Touchable.DEPTHS; depth++) {
            for (int i = 0; i < count; i++) {
                sum += steps[i].touch(depth);
            }
        }
        return sum;
    }

    private long touchExecutors(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += executions[i].on().touch();
        }
        return sum;
    }

    private long touchRdds(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += executions[i].rdd().touch();
        }
        for (int i = 0; i < count; i++) {
            sum += executions[i].rdd().touchAfter(executions[i].partition());
        }
        return sum;
    }
}
