package loiter.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.function.Function;
import loiter.conf.Key;
import loiter.conf.SparkKeys;
import loiter.engine.Draws;
import loiter.input.Input;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.scenario.Scenario;

/** A small input, and runners that make up results so that the right answer is known. */
final class Fixtures {
    static final String YAML = """
            name: small
            cluster: {racks: 2, hostsPerRack: 3, cores: 2}
            datasets: {logs: {blocks: 40, replication: 1}}
            rdds: {scan: {read: logs, compute: {uniform: [1s, 3s]}}}
            jobs:
              - {name: big, rdd: scan, pool: etl}
              - {name: small, rdd: scan, blocks: 3, count: 4, every: {exponential: 2s}}
            model: {slowdown: {RACK_LOCAL: 2, ANY: 3}}
            """;

    private Fixtures() {}

    static Input input() {
        return Input.parse("small.yaml", YAML);
    }

    static Options madeUp(Function<Scenario, Map<Metric, Double>> result) {
        return Options.defaults().withRunner((runs, finished) -> {
            for (int i = 0; i < runs.size(); i++) {
                Run run = runs.get(i);
                finished.accept(Summary.of(result.apply(run.setup().scenario(run.seed()))), i);
            }
        });
    }

    static long millis(Scenario scenario, Key<Long> wait) {
        return scenario.apps().get(0).spark().get(wait);
    }

    /** Standard normal, and independent for each seed and node wait. */
    static double noise(Scenario scenario) {
        return Draws.seeded(scenario.seed()).normal(millis(scenario, SparkKeys.LOCALITY_WAIT_NODE));
    }

    static String files(Result result) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultFiles.writeRuns(result.table(), out);
        ResultFiles.writeSummary(result.table(), out);
        ResultFiles.writeDifferences(result.table(), out);
        ResultFiles.writeBreakdown(result.table(), out);
        ResultFiles.writeJson(result, out);
        return out.toString(UTF_8);
    }
}
