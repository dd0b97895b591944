package loiter.cluster.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loiter.engine.Phase;
import loiter.engine.Time;
import loiter.scenario.Cluster;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private final TestNetwork small = new TestNetwork(2, 3, 100, 50, 60);

    @Test
    void readsOfOneDiskShareItEqually() {
        var first = small.read(0, 0, 0, 300);
        var second = small.read(1, 0, 0, 100);
        small.run();

        assertThat(second.finish).isEqualTo(3);
        assertThat(first.finish).isEqualTo(4);
        assertThat(small.traffic.toDoubleArray()).isEmpty();
    }

    @Test
    void whatOneFlowCannotUseGoesToTheOthers() {
        var slow = small.at(0, flow -> small.network.download(flow, 0, 100, 10));
        var fast = small.read(0, 1, 0, 200);
        small.run();

        assertThat(slow.finish).isEqualTo(10);
        assertThat(fast.finish).isEqualTo(5);
        assertThat(small.traffic.toDoubleArray()).containsExactly(50, 10, 10, 10, 0, 0);
    }

    @Test
    void eachDirectionOfAnUplinkIsSharedOnItsOwn() {
        var out = small.read(0, 0, 3, 300);
        var alsoOut = small.read(0, 1, 4, 300);
        var back = small.read(0, 5, 2, 300);
        small.run();

        assertThat(List.of(out.finish, alsoOut.finish, back.finish)).containsExactly(10.0, 10.0, 6.0);
    }

    @Test
    void aCancelledFlowGivesUpItsShareAndNeverFinishes() {
        var cancelled = small.read(0, 1, 0, 1000);
        var kept = small.read(0, 2, 0, 100);
        small.agenda.at(2 * Time.SECOND, Phase.EVENT, () -> {
            assertThat(cancelled.remaining()).isCloseTo(950, within(1e-6));
            cancelled.cancel();
        });
        small.run();

        assertThat(cancelled.finish).isNaN();
        assertThat(kept.finish).isEqualTo(3);
    }

    @Test
    void aHostMayJoinInANewRack() {
        small.read(0, 0, 1, 50);
        small.run();
        int late = small.topology.add(new Cluster.Host("late", "new", 8, 0, 100, 20, 1, null, 0));
        var read = small.read(1, 0, late, 100);
        small.run();

        assertThat(read.finish).isEqualTo(6);
    }

    @Test
    void smallClustersAreSolvedAllButExactly() {
        for (int seed = 0; seed < 40; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            TestNetwork net = new TestNetwork(
                    random.nextInt(1, 4), random.nextInt(2, 5), random.nextInt(50, 200), 100, random.nextInt(50, 300));
            assertThat(meanError(net, random, 60, 20)).as("seed %d", seed).isLessThan(0.0005);
        }
    }

    @Test
    void aCrowdedNetworkIsWithinOnePercentOfExact() {
        TestNetwork net = new TestNetwork(8, 8, 500, 125, 300);
        assertThat(meanError(net, new SplittableRandom(1), 1300, 30)).isLessThan(0.01);
    }

    /** The mean error of the finish times of random reads, over their mean duration. */
    private static double meanError(TestNetwork net, SplittableRandom random, int reads, int seconds) {
        List<ExactSharing.Transfer> transfers = new ArrayList<>();
        for (int i = 0; i < reads; i++) {
            double start = random.nextInt(10 * seconds) / 10.0;
            int from = random.nextInt(net.hosts);
            int to = random.nextInt(net.hosts);
            double bytes = 50 << random.nextInt(5);
            net.read(start, from, to, bytes);
            transfers.add(net.exactRead(start, from, to, bytes));
        }
        net.run();
        double[] exact = net.exactFinishTimes(transfers);
        double error = 0;
        double duration = 0;
        for (int i = 0; i < reads; i++) {
            error += Math.abs(net.probes.get(i).finish - exact[i]);
            duration += exact[i] - transfers.get(i).start();
        }
        return error / duration;
    }

    @Test
    void noLinkEverCarriesMoreThanItsCapacity() {
        for (int seed = 0; seed < 30; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            TestNetwork net = new TestNetwork(
                    random.nextInt(1, 21), random.nextInt(2, 7), random.nextInt(50, 200), 100, random.nextInt(50, 500));
            List<Flow> cancelled = startMixedFlows(net, random, seed == 0 ? 1200 : 150);
            int failing = seed;
            net.run(() -> assertThat(highestUse(net)).as("seed %d", failing).isLessThan(1 + 1e-6));

            assertThat(net.probes).allMatch(probe -> cancelled.contains(probe) || probe.finish > 0);
        }
    }

    private static List<Flow> startMixedFlows(TestNetwork net, SplittableRandom random, int count) {
        Network network = net.network;
        List<Sources> shuffles = Stream.generate(() -> network.sources(
                        IntStream.range(0, net.hosts).toArray(),
                        random.doubles(net.hosts, 1, 3).toArray()))
                .limit(3)
                .toList();
        List<Flow> cancelled = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double start = random.nextInt(40) / 4.0;
            int to = random.nextInt(net.hosts);
            double bytes = 1 << random.nextInt(10);
            Flow flow =
                    switch (random.nextInt(6)) {
                        case 0 -> net.read(start, to, to, bytes);
                        case 1 -> net.at(start, it -> network.download(it, to, bytes, 30));
                        case 2 -> net.at(start, it -> network.sendToDriver(it, to, bytes));
                        case 3 -> net.read(start, random.nextInt(net.hosts), to, bytes);
                        default -> net.fetch(start, shuffles.get(to % 3), to, bytes);
                    };
            if (random.nextInt(10) == 0) {
                cancelled.add(flow);
                net.agenda.at((long) ((start + 1) * Time.SECOND), Phase.EVENT, flow::cancel);
            }
        }
        return cancelled;
    }

    /** Adds up the flows' real rates, and those of the supplies behind them, without the links' own bookkeeping. */
    private static double highestUse(TestNetwork net) {
        Map<Link, Double> use = new LinkedHashMap<>();
        for (Flow flow : net.flows) {
            if (flow.holder != null && flow.hopCount == 0) {
                use.merge(flow.holder, flow.rate(), Double::sum);
            }
            for (int i = 0; i < flow.hopCount; i++) {
                use.merge(flow.links[i], flow.weights[i] * flow.rate(), Double::sum);
            }
        }
        for (Link link : List.copyOf(use.keySet())) {
            if (link instanceof LinkPool pool) {
                double drawn = use.remove(pool);
                for (int i = 0; i < pool.links.size(); i++) {
                    use.merge(pool.links.get(i), drawn * pool.shares.getDouble(i), Double::sum);
                }
            }
        }
        return use.entrySet().stream()
                .mapToDouble(entry -> entry.getValue() / entry.getKey().capacity())
                .max()
                .orElse(0);
    }
}
