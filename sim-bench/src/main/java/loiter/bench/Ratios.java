package loiter.bench;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;

/** Sets the scores of one run against each other. A ratio is left out if either side did not run. */
final class Ratios {
    /** By class, method, parameter values and any counter, as in "Scheduler.loiter hosts100". */
    private final Map<String, Double> scores = new LinkedHashMap<>();

    Ratios(Collection<RunResult> results) {
        for (RunResult result : results) {
            BenchmarkParams params = result.getParams();
            StringBuilder name = new StringBuilder(params.getBenchmark().replaceAll("loiter\\.bench\\.|Benchmark", ""));
            params.getParamsKeys().forEach(key -> name.append(' ').append(params.getParam(key)));
            scores.put(name.toString(), result.getPrimaryResult().getScore());
            result.getSecondaryResults()
                    .forEach((counter, value) -> scores.put(name + " " + counter, value.getScore()));
        }
    }

    void print() {
        System.out.println();
        for (String workload : List.of("hosts100", "hosts1000", "fair500")) {
            show(
                    workload + ", warm, over Spark's scheduler",
                    score("Scheduler.loiter " + workload) / score("Scheduler.spark " + workload));
        }
        double rate = rate(CommandBenchmark.MANY_TASKS, "Command.hosts100");
        show("100 hosts, whole process, over Spark's scheduler", rate / score("Scheduler.spark hosts100"));
        show("100 hosts, whole process, over SimGrid", rate / rate(SimGridBenchmark.TASKS, "SimGrid.hosts100"));
        show("10,000 hosts over 100", rate(CommandBenchmark.MANY_TASKS, "Command.hosts10000") / rate);
        show(
                "FAIR jobs over one job",
                rate(CommandBenchmark.FAIR_JOBS * Workloads.FAIR_JOB_TASKS, "Command.fairStream") / rate);
        show(
                "remote reads, warm, over SimGrid",
                score("DataMovement.remoteReads") / rate(SimGridBenchmark.READS, "SimGrid.remoteReads"));
        show("a small run in bare JVM starts", score("Command.smallRun") / score("Command.bareJvm"));
        show("2 threads over 1", score("Threads.sweep 1") / score("Threads.sweep 2"));
        for (Feature feature : Feature.values()) {
            showScaling(feature.name(), "Scaling.run " + feature, " smallMillis", " largeMillis");
        }
        for (String use : List.of("log", "report", "tune")) {
            showScaling(use + ", whole process", "CommandScaling." + use, " 1", " 10");
        }
    }

    private void showScaling(String what, String name, String small, String large) {
        show(what + ", time at ten times the size", score(name + large) / score(name + small));
    }

    private double score(String name) {
        return scores.getOrDefault(name, Double.NaN);
    }

    /** Tasks a second, from a score in milliseconds. */
    private double rate(double tasks, String name) {
        return 1000 * tasks / score(name);
    }

    private static void show(String what, double ratio) {
        if (!Double.isNaN(ratio)) {
            System.out.printf(Locale.ROOT, "%-55s %8.2f%n", what, ratio);
        }
    }
}
