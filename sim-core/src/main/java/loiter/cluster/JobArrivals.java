package loiter.cluster;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loiter.cluster.lineage.Lineage;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.engine.Agenda;
import loiter.engine.Draws;
import loiter.engine.Phase;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.scenario.Job;
import loiter.scheduler.JobRequest;

/** Submits an application's jobs, each copy when it is due and the jobs that it waits for have ended. */
final class JobArrivals {
    private final Application app;
    private final Agenda agenda;
    private final Map<String, Series> byName = new LinkedHashMap<>();
    private final Map<Integer, Submitted> active = new LinkedHashMap<>();
    private int nextId;
    private int unfinishedSeries;

    private record Submitted(Series series, List<LiveShuffle> ownShuffles) {}

    JobArrivals(Application app) {
        this.app = app;
        this.agenda = app.world().agenda();
        Draws draws = app.world().draws().of("arrivals");
        for (Job job : app.spec().jobs()) {
            long rank = (long) app.info().index() << Integer.SIZE | byName.size();
            byName.put(job.name(), new Series(job, rank, draws.of(job.name())));
        }
        for (Series series : byName.values()) {
            for (String name : series.job.after()) {
                Series earlier = requireNonNull(byName.get(name), name);
                if (earlier != series) {
                    earlier.followers.add(series);
                    series.awaited++;
                }
            }
        }
        unfinishedSeries = byName.size();
    }

    void start() {
        for (Series series : byName.values()) {
            if (series.awaited == 0) {
                series.begin();
            }
        }
    }

    boolean haveAllEnded() {
        return unfinishedSeries == 0;
    }

    /** Cancels every active copy of the job. */
    void cancel(String name) {
        active.forEach((id, submitted) -> {
            if (submitted.series().job.name().equals(name)) {
                app.scheduler().cancelJob(id);
            }
        });
    }

    void ended(JobInfo job) {
        Submitted submitted = requireNonNull(active.remove(job.id()));
        app.tell(watcher -> watcher.jobEnded(job));
        submitted.ownShuffles().forEach(app::forget);
        submitted.series().copyEnded();
    }

    /** Reports the copies that were never submitted, so that no job goes missing from the results. */
    void abandonUnsubmitted(JobOutcome outcome, String reason) {
        Listener listener = app.world().listener();
        for (Series series : byName.values()) {
            agenda.cancel(series);
            while (series.submitted < series.job.count()) {
                JobInfo info = series.nextInfo();
                listener.jobSubmitted(agenda.nowMillis(), info, List.of());
                listener.jobEnded(agenda.nowMillis(), info, outcome, reason);
            }
        }
        unfinishedSeries = 0;
    }

    /** The copies of one job, and the step that submits the next. */
    private final class Series extends Step {
        final Job job;
        final List<Series> followers = new ArrayList<>();
        private final long rank;
        private final Draws gaps;
        private final Draws delays;
        private final boolean isOneAtATime;
        int awaited;
        int submitted;
        private int ended;
        private long due;

        Series(Job job, long rank, Draws draws) {
            this.job = job;
            this.rank = rank;
            gaps = draws.of("every");
            delays = draws.of("delay");
            isOneAtATime = job.after().contains(job.name());
        }

        void begin() {
            boolean waitedForOthers = job.after().size() > (isOneAtATime ? 1 : 0);
            due = Math.max(app.startTime() + job.at(), waitedForOthers ? afterDelay() : agenda.now());
            agenda.schedule(this, due, Phase.SUBMIT, rank);
        }

        private long afterDelay() {
            return Time.after(agenda.now(), job.delay().draw(delays, submitted));
        }

        JobInfo nextInfo() {
            return new JobInfo(
                    app.info(), nextId++, job.name(), submitted++, job.pool(), job.group(), agenda.nowMillis());
        }

        @Override
        protected void run() {
            Lineage.Plan plan = app.lineage().planOf(job, submitted);
            due = Time.after(due, job.every().draw(gaps, submitted));
            JobInfo info = nextInfo();
            active.put(info.id(), new Submitted(this, plan.ownShuffles()));
            LiveRdd rdd = plan.rdd();
            app.tell(watcher -> watcher.jobSubmitted(info, rdd));
            IntList partitions = job.partitions() == null ? null : new IntArrayList(job.partitions());
            app.scheduler()
                    .submit(new JobRequest(
                            info,
                            rdd,
                            partitions,
                            job.mapStage() ? rdd.shuffles().get(0) : null));
            if (submitted < job.count() && !isOneAtATime) {
                agenda.schedule(this, due, Phase.SUBMIT, rank);
            }
        }

        void copyEnded() {
            if (++ended == job.count()) {
                unfinishedSeries--;
                for (Series follower : followers) {
                    if (--follower.awaited == 0) {
                        follower.begin();
                    }
                }
            } else if (isOneAtATime) {
                agenda.schedule(this, Math.max(due, afterDelay()), Phase.SUBMIT, rank);
            }
        }
    }
}
