package loiter.metrics;

import java.io.OutputStream;
import java.util.Objects;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;

final class JobTable extends RunTable {
    JobTable(OutputStream out) {
        super(out, "job,name,submit_ms,finish_ms,outcome,app,copy,pool,group,reason");
    }

    @Override
    public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
        csv.row()
                .number(job.id())
                .text(job.name())
                .number(job.submitMillis())
                .number(now)
                .text(outcome.word())
                .text(job.app().name())
                .number(job.copy())
                .text(Objects.requireNonNullElse(job.pool(), ""))
                .text(Objects.requireNonNullElse(job.group(), ""))
                .text(reason)
                .end();
    }
}
