package loiter.experiment;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ObjIntConsumer;
import loiter.metrics.Summary;
import loiter.scenario.InputException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Simulates on a pool of threads, which find policies through the caller's context class loader. */
record ThreadRunner(int threads) implements Runner {
    private record Finished(Summary summary, int index) {}

    ThreadRunner {
        if (threads < 1) {
            throw new InputException("--threads", "expected at least 1, not " + threads);
        }
    }

    @Override
    public void run(List<Run> runs, ObjIntConsumer<Summary> finished) {
        ExecutorService pool = Executors.newFixedThreadPool(threads, ThreadRunner::daemon);
        try {
            CompletionService<Finished> results = new ExecutorCompletionService<>(pool);
            for (int i = 0; i < runs.size(); i++) {
                int index = i;
                var unused = results.submit(() -> new Finished(runs.get(index).simulate(), index));
            }
            for (int i = 0; i < runs.size(); i++) {
                Finished next = results.take().get();
                finished.accept(next.summary, next.index);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The experiment was interrupted");
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        } finally {
            pool.shutdownNow();
        }
    }

    /** A simulation cannot be interrupted, so one that is no longer wanted must not keep the process alive. */
    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "loiter-run");
        thread.setDaemon(true);
        return thread;
    }
}
