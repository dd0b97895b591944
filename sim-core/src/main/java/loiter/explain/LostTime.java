package loiter.explain;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import loiter.conf.Locality;
import loiter.event.StageInfo;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;

/** Estimates how much of the jobs' time each cause took, from the stages that each job waited for. */
final class LostTime {
    /** The time lost to one cause, in how many stages, and the one that lost most. */
    record Loss(double millis, int stages, StageRun worst, double worstMillis) {
        Loss plus(Loss other) {
            Loss greater = other.worstMillis > worstMillis ? other : this;
            return new Loss(millis + other.millis, stages + other.stages, greater.worst, greater.worstMillis);
        }
    }

    /** Fewer tasks than this say more about their own sizes than about where they ran. */
    private static final int SAMPLE = 3;

    private final Set<String> placedRdds = new HashSet<>();
    private final Map<Cause, Loss> losses = new EnumMap<>(Cause.class);
    private double jobMillis;

    /** The remote tasks so far that ran beside local ones, and the sum of how many times as long each took. */
    private long remoteTasks;

    private double remoteFactors;

    LostTime(Scenario scenario) {
        for (Rdd rdd : scenario.rdds()) {
            if (rdd.read() != null || rdd.sticky()) {
                placedRdds.add(rdd.name());
            }
        }
    }

    void add(JobRun job) {
        jobMillis += (double) (job.end - job.info.submitMillis());
        for (StageRun stage : job.chain()) {
            TimeSpent spent = job.timeIn(stage);
            if (spent.locality() > 0) {
                add(kindOfWait(stage), stage, spent.locality());
            }
            add(Cause.LATE_EXECUTORS, stage, spent.executors());
            addRemoteReads(stage, spent);
            addQueueing(stage, spent);
            addLastTask(stage, spent);
            if (stage.times.localMean() > 0) {
                remoteTasks += stage.times.remoteSuccesses();
                remoteFactors += stage.times.remoteSuccesses() * stage.times.remoteMean() / stage.times.localMean();
            }
        }
    }

    private boolean endsInRemoteStraggler(StageRun stage) {
        return stage.bound() == Bound.LONG_TASK
                && stage.times.isLastSlowForBeingRemote(remoteTasks > 0 ? remoteFactors / remoteTasks : 0);
    }

    private static double overhang(StageRun stage, TimeSpent spent) {
        return Math.min(spent.finishing(), stage.times.lastMillis() - stage.times.meanOfAllButLast());
    }

    Map<Cause, Loss> byCause() {
        return losses;
    }

    /** As a share of the time of all successful jobs. */
    double share(double millis) {
        return jobMillis > 0 ? millis / jobMillis : 0;
    }

    private Cause kindOfWait(StageRun stage) {
        Waiting waiting = stage.waiting;
        if (waiting.gotLocal() == 0 && waiting.expiries() > 0) {
            return Cause.FUTILE_WAIT;
        } else if (waiting.gotLocal() > 0 && prefersMapOutput(stage)) {
            return Cause.PILED_REDUCERS;
        }
        boolean fewHosts = waiting.gotLocal() > 0 && waiting.awaitedHosts().size() <= Math.max(1, stage.hosts() / 4);
        boolean manyTasks = 4 * waiting.waited() >= stage.attempt.tasks()
                && waiting.waited() >= 3 * waiting.awaitedHosts().size();
        return fewHosts && manyTasks ? Cause.BUSY_HOST : Cause.LOCALITY_WAIT;
    }

    private boolean prefersMapOutput(StageRun stage) {
        StageInfo info = stage.attempt.stage();
        for (StageInfo.RddInfo rdd : info.rdds()) {
            if (placedRdds.contains(rdd.name())) {
                return false;
            }
        }
        return !info.parents().isEmpty() && !stage.waiting.couldUse(Locality.PROCESS_LOCAL);
    }

    private void addRemoteReads(StageRun stage, TimeSpent spent) {
        StageTimes times = stage.times;
        Waiting waiting = stage.waiting;
        double running = spent.starting() + spent.finishing();
        if (times.remoteSuccesses() > 0
                && waiting.couldUse(Locality.ANY)
                && !waiting.couldUse(Locality.NODE_LOCAL)
                && !waiting.couldUse(Locality.PROCESS_LOCAL)) {
            add(Cause.NO_EXECUTOR_AT_DATA, stage, running * times.remoteSuccesses() / times.successes());
        } else if (endsInRemoteStraggler(stage)) {
            add(Cause.SLOW_REMOTE_TASKS, stage, overhang(stage, spent));
        } else if (Math.min(times.localSuccesses(), times.remoteSuccesses()) >= SAMPLE && times.areRemoteOnesSlow()) {
            double excess = times.remoteSuccesses() * (times.remoteMean() - times.localMean());
            add(Cause.SLOW_REMOTE_TASKS, stage, running * excess / times.millis());
        }
    }

    /** Sharing only helps a job that is small beside the one ahead of it. */
    private void addQueueing(StageRun stage, TimeSpent spent) {
        AppRun app = stage.app;
        if (stage.ahead == null || stage.ahead.coreMillis() < 3 * stage.times.millis() * app.info.coresPerTask()) {
            return;
        }
        if (!app.isFair()) {
            add(Cause.FIFO_QUEUE, stage, spent.queueing());
        } else if (QueueFindings.isFifoPool(app, AppRun.poolOf(stage.attempt.job()))) {
            add(Cause.FAIR_IN_ORDER, stage, spent.queueing());
        }
    }

    private void addLastTask(StageRun stage, TimeSpent spent) {
        if (stage.marked > 0 && stage.copies == 0 && stage.hosts() == 1) {
            add(Cause.NOWHERE_TO_SPECULATE, stage, spent.finishing());
        }
        Bound bound = stage.bound();
        if (bound == Bound.LONG_TASK && !endsInRemoteStraggler(stage)) {
            add(Cause.LONG_TASK, stage, overhang(stage, spent));
        } else if (bound == Bound.TASK_TIME
                && 2 * stage.attempt.tasks() * stage.app.info.coresPerTask() <= stage.cores()
                && 2 * stage.overall().busy() <= stage.overall().held()) {
            add(Cause.FEW_TASKS, stage, spent.finishing());
        }
    }

    private void add(Cause cause, StageRun stage, double millis) {
        if (millis > 0) {
            Loss loss = new Loss(millis, 1, stage, millis);
            Loss known = losses.get(cause);
            losses.put(cause, known == null ? loss : known.plus(loss));
        }
    }
}
