package loiter.cluster.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SourcesTest {
    /** Each reducer's slice as one explicit flow from each host. */
    private static double explicitEnd(TestNetwork net, double[] maps, double[] starts, double[] slices) {
        double total = Arrays.stream(maps).sum();
        List<ExactSharing.Transfer> transfers = new ArrayList<>();
        for (int reducer = 0; reducer < slices.length; reducer++) {
            for (int host = 0; host < maps.length; host++) {
                transfers.add(net.exactRead(
                        starts[reducer], host, reducer % net.hosts, slices[reducer] * maps[host] / total));
            }
        }
        return Arrays.stream(net.exactFinishTimes(transfers)).max().orElseThrow();
    }

    @Test
    void aShuffleEndsWithinFivePercentOfExplicitFlows() {
        for (int seed = 0; seed < 45; seed++) {
            assertThat(error(seed, false)).as("seed %d", seed).isLessThan(0.05);
        }
    }

    @Test
    void withSkewedReducersTheErrorIsUnderOnePercentOnAverageAndTenAtWorst() {
        DoubleSummaryStatistics errors =
                IntStream.range(0, 45).mapToDouble(seed -> error(seed, true)).summaryStatistics();

        assertThat(errors.getAverage()).isLessThan(0.01);
        assertThat(errors.getMax()).isLessThan(0.1);
    }

    /** How far the end of a shuffle on a random cluster is from that with explicit flows, as a share of the latter. */
    private static double error(int seed, boolean skewed) {
        SplittableRandom random = new SplittableRandom(seed);
        // Disks, NICs and uplinks take turns to be slow.
        TestNetwork net = new TestNetwork(
                random.nextInt(1, 5),
                random.nextInt(2, 8),
                seed % 3 == 0 ? 50 : 500,
                seed % 3 == 1 ? 50 : 500,
                seed % 3 == 2 ? 100 : 5000);
        double[] maps = random.doubles(net.hosts, 1, 1.5).toArray();
        double[] starts =
                random.doubles(2L * net.hosts).map(second -> seed % 2 * second).toArray();
        double[] slices = new double[starts.length];
        Arrays.setAll(slices, reducer -> skewed ? 500 * StrictMath.exp(random.nextDouble(2)) : 1000);
        Sources sources = net.network.sources(IntStream.range(0, net.hosts).toArray(), maps);
        for (int reducer = 0; reducer < slices.length; reducer++) {
            net.fetch(starts[reducer], sources, reducer % net.hosts, slices[reducer]);
        }
        net.run();
        double end =
                net.probes.stream().mapToDouble(probe -> probe.finish).max().orElseThrow();
        return Math.abs(end / explicitEnd(net, maps, starts, slices) - 1);
    }

    @Test
    void aBusyDiskWithLittleOfTheDataHardlySlowsAFetch() {
        TestNetwork net = new TestNetwork(1, 200, 100, 100, 100);
        for (int i = 0; i < 20; i++) {
            net.read(0, 5, 5, 1e4);
        }
        double[] maps = new double[net.hosts];
        Arrays.fill(maps, 1);
        Sources sources = net.network.sources(IntStream.range(0, net.hosts).toArray(), maps);
        var fetch = net.fetch(0, sources, 0, 1000);
        net.run();

        assertThat(fetch.finish).isCloseTo(9.95, within(0.01));
    }

    @Test
    void theSourcesAreFreeAgainAfterTheLastFetch() {
        TestNetwork net = new TestNetwork(1, 20, 10, 1000, 1000);
        double[] maps = new double[net.hosts];
        Arrays.fill(maps, 1);
        Sources sources = net.network.sources(IntStream.range(0, net.hosts).toArray(), maps);
        var fetch = net.fetch(0, sources, 0, 200);
        var later = net.read(2, 3, 3, 10);
        net.run();

        assertThat(fetch.finish).isCloseTo(1, within(0.01));
        assertThat(later.finish).isEqualTo(3);
    }
}
