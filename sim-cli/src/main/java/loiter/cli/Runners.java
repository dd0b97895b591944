package loiter.cli;

import java.nio.file.Path;
import java.util.List;
import loiter.experiment.Runner;

/** Decides where the runs of a sweep, a comparison or a tuning take place. */
public interface Runners {
    Runners LOCAL = (threads, jars) -> Runner.threads(threads);

    /** Gets the values of {@code --threads} and {@code --jars}. */
    Runner create(int threads, List<Path> jars);
}
