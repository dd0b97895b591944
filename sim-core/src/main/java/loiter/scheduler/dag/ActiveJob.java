package loiter.scheduler.dag;

import java.util.List;
import loiter.event.JobInfo;
import loiter.policy.WaitingStage;
import loiter.scheduler.JobRequest;

/** A job that has been submitted and has not ended. Its stages are its final one and all that one's ancestors. */
record ActiveJob(JobRequest request, Stage finalStage, List<Stage> stages) {
    JobInfo info() {
        return request.info();
    }

    List<WaitingStage> waitingStages() {
        return stages.stream()
                .filter(stage -> stage.isWaiting || stage.isBeingPlanned)
                .map(stage -> new WaitingStage(
                        stage.info, stage.outputs == null ? stage.outstanding.count() : stage.rdd.partitions()))
                .toList();
    }
}
