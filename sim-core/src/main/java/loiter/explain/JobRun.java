package loiter.explain;

import java.util.ArrayList;
import java.util.List;
import loiter.event.JobInfo;
import org.jspecify.annotations.Nullable;

/** A job, and the stage attempts that it waited for. */
final class JobRun {
    final JobInfo info;

    /** The job whose end let this one be submitted, if any did. */
    final @Nullable JobRun before;

    /** Its stage attempt that ended last. */
    @Nullable
    StageRun last;

    /** The id of its final stage. */
    final int finalStage;

    long end;

    JobRun(JobInfo info, int finalStage, @Nullable JobRun before) {
        this.info = info;
        this.finalStage = finalStage;
        this.before = before;
    }

    /** The attempts that ran one after another up to the job's end, the last one first. */
    List<StageRun> chain() {
        List<StageRun> chain = new ArrayList<>();
        for (StageRun stage = last; stage != null && stage.end() >= info.submitMillis(); stage = stage.before) {
            chain.add(stage);
        }
        return chain;
    }

    /** The time that a stage of the chain took from this job. It may have begun earlier, for another job. */
    TimeSpent timeIn(StageRun stage) {
        return stage.timeSpent().scaledTo((double) (stage.end() - Math.max(stage.start(), info.submitMillis())));
    }
}
