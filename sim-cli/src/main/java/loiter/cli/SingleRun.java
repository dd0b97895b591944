package loiter.cli;

import java.util.ArrayList;
import java.util.List;
import loiter.event.Listener;
import loiter.experiment.Basis;
import loiter.input.Input;
import loiter.metrics.Breakdown;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.metrics.SummaryJson;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import org.jspecify.annotations.Nullable;

/** One simulation of an input, and what was learned from it. */
record SingleRun(Input input, Summary summary) {
    static SingleRun of(Input input, @Nullable Breakdown by, List<Listener> others) {
        Summarizer summarizer = new Summarizer(by);
        List<Listener> listeners = new ArrayList<>(List.of(summarizer));
        listeners.addAll(others);
        Simulation.run(input.scenario(), listeners.toArray(Listener[]::new));
        return new SingleRun(input, summarizer.summary());
    }

    SummaryJson json() {
        Scenario scenario = input.scenario();
        return new SummaryJson(scenario.name(), scenario.seed(), summary, input.ignoredKeys(), Basis.recordedIn(input));
    }
}
