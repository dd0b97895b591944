package loiter.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import loiter.Loiter;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import org.junit.jupiter.api.Test;

class WaitingStageTest {
    /** At 7 s, s looks at its parents again and finds a cached. At 9 s c evicts b, and at 11 s t must not expect it. */
    @Test
    void aWaitingStageDoesNotLookAtCachesBehindOneThatIsWhole() {
        Summary summary = Loiter.parse("""
                cluster: {racks: 1, hostsPerRack: 1, cores: 8}
                spark: {spark.executor.memory: 1g, spark.executor.cores: 8}
                rdds:
                  b: {partitions: 1, compute: 1s, size: 200m, cache: true}
                  a: {narrow: b, compute: 100ms, size: 1m, cache: true}
                  p1: {partitions: 1, compute: 5s, size: 1k}
                  p2: {partitions: 1, compute: 30s, size: 1k}
                  s: {narrow: a, shuffle: [p1, p2], compute: 1s}
                  c: {partitions: 1, compute: 5s, size: 300m, cache: true}
                  t: {narrow: b, compute: 1s, stage: {planning: 6s}}
                jobs: [{rdd: b}, {rdd: s, at: 2s}, {rdd: a, at: 3s}, {rdd: c, at: 4s}, {rdd: t, at: 5s}]
                """).run();
        assertThat(summary.get(Metric.PROCESS_LOCAL)).as("those of a and s").isEqualTo(2);
    }
}
