package loiter.policy.builtin;

import java.util.ArrayList;
import java.util.List;
import loiter.Loiter;
import loiter.conf.Locality;
import loiter.event.JobInfo;
import loiter.event.Listener;
import loiter.event.TaskInfo;
import loiter.metrics.Summary;

/** The attempts of a run, in order of launch. */
record Launches(List<Launch> all, Summary summary) {
    record Launch(
            long time, String job, String stage, String host, Locality level, boolean speculative, long jobSubmitted) {}

    static Launches of(Loiter loiter) {
        List<Launch> all = new ArrayList<>();
        Summary summary = loiter.run(new Listener() {
            @Override
            public void taskStarted(long now, TaskInfo task) {
                JobInfo job = task.stage().job();
                all.add(new Launch(
                        now,
                        job.name(),
                        task.stage().stage().name(),
                        task.executor().host(),
                        task.locality(),
                        task.speculative(),
                        job.submitMillis()));
            }
        });
        return new Launches(all, summary);
    }

    static Launches under(String policy, String yaml) {
        return of(Loiter.parse(yaml).with("policy", policy));
    }

    List<Launch> ofJob(String job) {
        return all.stream().filter(launch -> launch.job().equals(job)).toList();
    }

    long lastOf(String job) {
        return ofJob(job).stream().mapToLong(Launch::time).max().orElseThrow();
    }

    double localShare(String job) {
        return (double) ofJob(job).stream()
                        .filter(launch -> !launch.level().isRemote())
                        .count()
                / ofJob(job).size();
    }
}
