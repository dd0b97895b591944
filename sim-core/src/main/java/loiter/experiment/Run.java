package loiter.experiment;

import java.io.Serializable;
import loiter.metrics.Breakdown;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.simulation.Simulation;
import org.jspecify.annotations.Nullable;

/** One simulation to do. Runs that are serialized together, as one list, share the text of their setups. */
public record Run(Setup setup, long seed, @Nullable Breakdown by) implements Serializable {

    /** A pure function: the same run gives the same summary on any thread or machine. */
    public Summary simulate() {
        Summarizer summarizer = new Summarizer(by);
        Simulation.run(setup.scenario(seed), summarizer);
        return summarizer.summary();
    }
}
