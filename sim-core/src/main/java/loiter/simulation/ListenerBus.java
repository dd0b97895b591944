package loiter.simulation;

import java.util.List;
import loiter.conf.Locality;
import loiter.event.AppInfo;
import loiter.event.ExecutorInfo;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.event.WaitStep;

/** Passes each event to several listeners, in order. */
final class ListenerBus implements Listener {
    private final Listener[] listeners;

    ListenerBus(Listener... listeners) {
        this.listeners = listeners.clone();
    }

    @Override
    public void appStarted(long now, AppInfo app) {
        for (Listener listener : listeners) {
            listener.appStarted(now, app);
        }
    }

    @Override
    public void appEnded(long now, AppInfo app) {
        for (Listener listener : listeners) {
            listener.appEnded(now, app);
        }
    }

    @Override
    public void executorAdded(long now, ExecutorInfo executor) {
        for (Listener listener : listeners) {
            listener.executorAdded(now, executor);
        }
    }

    @Override
    public void executorRemoved(long now, ExecutorInfo executor, String reason) {
        for (Listener listener : listeners) {
            listener.executorRemoved(now, executor, reason);
        }
    }

    @Override
    public void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {
        for (Listener listener : listeners) {
            listener.jobSubmitted(now, job, stages);
        }
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        for (Listener listener : listeners) {
            listener.jobEnded(now, job, outcome, reason);
        }
    }

    @Override
    public void stageSubmitted(long now, StageAttempt attempt) {
        for (Listener listener : listeners) {
            listener.stageSubmitted(now, attempt);
        }
    }

    @Override
    public void stageEnded(long now, StageAttempt attempt, String failure) {
        for (Listener listener : listeners) {
            listener.stageEnded(now, attempt, failure);
        }
    }

    @Override
    public void taskStarted(long now, TaskInfo task) {
        for (Listener listener : listeners) {
            listener.taskStarted(now, task);
        }
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        for (Listener listener : listeners) {
            listener.taskEnded(now, task, outcome);
        }
    }

    @Override
    public void taskMarkedSlow(long now, StageAttempt attempt, int partition) {
        for (Listener listener : listeners) {
            listener.taskMarkedSlow(now, attempt, partition);
        }
    }

    @Override
    public void waitChanged(long now, StageAttempt attempt, WaitStep step, Locality level) {
        for (Listener listener : listeners) {
            listener.waitChanged(now, attempt, step, level);
        }
    }

    @Override
    public void coresChanged(long now, AppInfo app, double held, double busy, double waiting) {
        for (Listener listener : listeners) {
            listener.coresChanged(now, app, held, busy, waiting);
        }
    }

    @Override
    public void networkChanged(long now, double betweenHosts, double betweenRacks) {
        for (Listener listener : listeners) {
            listener.networkChanged(now, betweenHosts, betweenRacks);
        }
    }

    @Override
    public void blockEvicted(long now, ExecutorInfo executor, String rdd, int partition) {
        for (Listener listener : listeners) {
            listener.blockEvicted(now, executor, rdd, partition);
        }
    }

    @Override
    public void billed(long now, double cost) {
        for (Listener listener : listeners) {
            listener.billed(now, cost);
        }
    }
}
