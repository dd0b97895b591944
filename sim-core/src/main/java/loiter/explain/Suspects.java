package loiter.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import loiter.explain.LostTime.Loss;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.Scenario;

/** Weighs the evidence for every cause. */
final class Suspects {
    private Suspects() {}

    /** Those that are worth a finding, the weightiest first. */
    static List<Suspect> of(Evidence evidence, Summary summary) {
        List<Suspect> suspects = new ArrayList<>();
        for (Map.Entry<Cause, Loss> entry :
                withOneKindOfWait(evidence.losses.byCause()).entrySet()) {
            Loss loss = entry.getValue();
            double share = evidence.losses.share(loss.millis());
            if (entry.getKey().isNotableAt(share)) {
                suspects.add(withOthers(inStage(entry.getKey(), evidence.scenario, loss.worst(), share), loss));
            }
        }
        for (Suspect suspect : List.of(
                CapacityFindings.idleBetweenJobs(evidence.scenario, evidence.apps(), summary),
                WasteFindings.wastedAttempts(evidence, summary),
                WasteFindings.recomputedCache(evidence.scenario, summary))) {
            if (suspect.cause().isNotableAt(suspect.share())) {
                suspects.add(suspect);
            }
        }
        // Where the data's hosts are the bottleneck, remote tasks are the way out and a longer wait is none.
        if (suspects.stream()
                .anyMatch(
                        suspect -> suspect.cause().isWait() && !suspect.cause().isOrdinary())) {
            suspects.removeIf(suspect -> suspect.cause() == Cause.SLOW_REMOTE_TASKS);
        }
        suspects.sort(Comparator.comparingDouble(suspect -> -suspect.share()));
        return suspects;
    }

    /** The share of the jobs' time that went on waiting for locality. */
    static double shareOfWait(Evidence evidence) {
        double millis = 0;
        for (Map.Entry<Cause, Loss> entry : evidence.losses.byCause().entrySet()) {
            millis += entry.getKey().isWait() ? entry.getValue().millis() : 0;
        }
        return evidence.losses.share(millis);
    }

    /** The kinds of wait have one remedy between them, so the greatest speaks for them all. */
    private static Map<Cause, Loss> withOneKindOfWait(Map<Cause, Loss> losses) {
        Map<Cause, Loss> kept = new EnumMap<>(Cause.class);
        Map.Entry<Cause, Loss> greatest = null;
        double millis = 0;
        int stages = 0;
        for (Map.Entry<Cause, Loss> entry : losses.entrySet()) {
            Loss loss = entry.getValue();
            if (entry.getKey().isWait()) {
                millis += loss.millis();
                stages += loss.stages();
                greatest =
                        greatest == null || loss.millis() > greatest.getValue().millis()
                                ? Map.entry(entry.getKey(), loss)
                                : greatest;
            } else {
                kept.put(entry.getKey(), loss);
            }
        }
        if (greatest != null) {
            Loss loss = greatest.getValue();
            kept.put(greatest.getKey(), new Loss(millis, stages, loss.worst(), loss.worstMillis()));
        }
        return kept;
    }

    private static Suspect inStage(Cause cause, Scenario scenario, StageRun stage, double share) {
        LocalityFindings locality = new LocalityFindings(scenario, stage, share);
        return switch (cause) {
            case BUSY_HOST -> locality.busyHost();
            case PILED_REDUCERS -> locality.piledReducers();
            case FUTILE_WAIT -> locality.futileWait();
            case LOCALITY_WAIT -> locality.localityWait();
            case NO_EXECUTOR_AT_DATA -> locality.noExecutorAtData();
            case SLOW_REMOTE_TASKS -> locality.slowRemoteTasks();
            case FAIR_IN_ORDER -> QueueFindings.fairInOrder(stage, share);
            case FIFO_QUEUE -> QueueFindings.fifoQueue(stage, share);
            case NOWHERE_TO_SPECULATE -> CapacityFindings.nowhereToSpeculate(stage, share);
            case LONG_TASK -> CapacityFindings.longTask(scenario, stage, share);
            case FEW_TASKS -> CapacityFindings.fewTasks(scenario, stage, share);
            case LATE_EXECUTORS -> CapacityFindings.lateExecutors(scenario, stage, share);
            case IDLE_BETWEEN_JOBS, WASTED_ATTEMPTS, RECOMPUTED_CACHE ->
                throw new IllegalArgumentException(cause + " belongs to no stage");
        };
    }

    private static Suspect withOthers(Suspect suspect, Loss loss) {
        if (loss.stages() == 1) {
            return suspect;
        }
        String evidence = suspect.evidence() + " It is the worst of " + Units.count(loss.stages(), "such stage") + ".";
        return new Suspect(
                suspect.cause(), suspect.share(), suspect.title(), evidence, suspect.advice(), suspect.remedies());
    }
}
