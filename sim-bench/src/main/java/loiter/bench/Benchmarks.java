package loiter.bench;

import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the benchmarks with JMH's own arguments, measuring allocation too, and ends with the ratios between them. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) throws CommandLineOptionException, RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(new CommandLineOptions(args))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true);
        if (!SimGridBenchmark.isInstalled()) {
            System.out.println("SimGrid is left out: it needs g++, libsimgrid-dev and libboost-dev.");
            options.exclude(SimGridBenchmark.class.getSimpleName());
        }
        new Ratios(new Runner(options.build()).run()).print();
    }
}
