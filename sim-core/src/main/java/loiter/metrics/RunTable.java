package loiter.metrics;

import java.io.OutputStream;
import java.util.List;
import loiter.event.Listener;

/** A listener that writes one of a run's result files as the events happen. Close it when the run is over. */
public abstract class RunTable implements Listener, AutoCloseable {
    final Csv csv;

    RunTable(OutputStream out, String header) {
        csv = new Csv(out, List.of(header.split(",")));
    }

    /** {@code tasks.csv}: a row for each attempt, as it ends. */
    public static RunTable tasks(OutputStream out) {
        return new TaskTable(out);
    }

    /** {@code jobs.csv}: a row for each job, as it ends. */
    public static RunTable jobs(OutputStream out) {
        return new JobTable(out);
    }

    /** {@code stages.csv}: a row for each stage attempt, as it ends. */
    public static RunTable stages(OutputStream out) {
        return new StageTable(out);
    }

    /** {@code executors.csv}: a row for each executor, as it leaves. */
    public static RunTable executors(OutputStream out) {
        return new ExecutorTable(out);
    }

    /** Flushes the stream, and leaves it open. */
    @Override
    public void close() {
        csv.close();
    }
}
