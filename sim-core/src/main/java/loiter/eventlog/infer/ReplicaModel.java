package loiter.eventlog.infer;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import loiter.engine.Draws;

/**
 * The likeliest way in which blocks were placed, given the sightings: a number of replicas for each, on hosts that are
 * drawn by weight. Hosts with no executor, of which the log never tells, have one weight between them.
 */
final class ReplicaModel {
    /** Stands for some host with no executor. */
    static final int UNSEEN_HOST = -1;

    private static final int MOST_REPLICAS = 3;
    private static final int BLOCKS_TO_FIT = 600;
    private static final int ROUNDS = 40;

    /** Imagined replicas on each host, which keep a weight from falling to nothing on thin evidence. */
    private static final double PRIOR = 0.5;

    /** How much likelier, in logarithm, the sightings must be before HDFS's default of three replicas is given up. */
    private static final double EVIDENCE_FOR_FEWER = 1;

    private final int replicas;
    private final double[] weights;
    private double unseen = 1;
    private double logLikelihood;

    private ReplicaModel(int replicas, int hosts) {
        this.replicas = replicas;
        this.weights = new double[hosts];
        Arrays.fill(weights, 1);
    }

    static ReplicaModel fit(List<Sightings.Block> blocks, int hosts) {
        int stride = 1 + blocks.size() / BLOCKS_TO_FIT;
        List<Sightings.Block> some = IntStream.range(0, blocks.size())
                .filter(i -> i % stride == 0)
                .mapToObj(blocks::get)
                .toList();
        int provedReplicas = (int) Stats.quantile(some, block -> block.on.size(), 0.9);
        ReplicaModel best = new ReplicaModel(MOST_REPLICAS, hosts).fitted(some);
        double toBeat = best.logLikelihood + EVIDENCE_FOR_FEWER;
        for (int replicas = MOST_REPLICAS - 1; replicas >= Math.max(1, provedReplicas); replicas--) {
            ReplicaModel fewer = new ReplicaModel(replicas, hosts).fitted(some);
            if (fewer.logLikelihood > toBeat) {
                best = fewer;
                toBeat = fewer.logLikelihood;
            }
        }
        return best;
    }

    /** Scales each weight until its host is expected to hold as many replicas as the sightings suggest. */
    private ReplicaModel fitted(List<Sightings.Block> blocks) {
        int hosts = weights.length;
        Sightings.Block unsighted = new Sightings.Block();
        for (int round = 0; round < ROUNDS; round++) {
            double[] expected = new double[hosts + 1];
            logLikelihood = -blocks.size() * tally(unsighted, expected);
            double[] suggested = new double[hosts + 1];
            for (Sightings.Block block : blocks) {
                logLikelihood += tally(block, suggested);
            }
            for (int host = 0; host < hosts; host++) {
                weights[host] *= (suggested[host] + PRIOR) / (blocks.size() * expected[host] + PRIOR);
            }
            unseen *= (suggested[hosts] + PRIOR / 100) / (blocks.size() * expected[hosts] + PRIOR / 100);
            // Hosts that the log never shows must earn their place, or they would explain away any missing replica.
            logLikelihood -= suggested[hosts] > 1 ? StrictMath.log(1 + blocks.size()) / 2 : 0;
        }
        return this;
    }

    /** Adds each host's chance of holding the block, and returns the logarithm of the weight of all ways to do so. */
    private double tally(Sightings.Block block, double[] chances) {
        int open = open(block);
        IntList candidates = candidates(block);
        double[] ways = ways(block, candidates, open, unseen);
        double log = StrictMath.log(ways[open]);
        for (int host : block.on.subList(0, replicas - open)) {
            chances[host]++;
            log += StrictMath.log(weights[host]);
        }
        if (open > 0) {
            for (int host : candidates) {
                double without = 1;
                for (int k = 1; k < open; k++) {
                    without = Math.max(0, ways[k] - weight(block, host) * without);
                }
                chances[host] += weight(block, host) * without / ways[open];
            }
            chances[weights.length] += unseen * ways[open - 1] / ways[open];
        }
        return log;
    }

    /** For each count up to the most, the total weight of all sets of so many of these hosts and unseen ones. */
    private double[] ways(Sightings.Block block, IntList hosts, int most, double unseenWeight) {
        double[] ways = new double[most + 1];
        ways[0] = 1;
        for (int k = 1; k <= most; k++) {
            ways[k] = ways[k - 1] * unseenWeight / k;
        }
        for (int i = 0; i < hosts.size(); i++) {
            for (int k = most; k > 0; k--) {
                ways[k] += ways[k - 1] * weight(block, hosts.getInt(i));
            }
        }
        return ways;
    }

    private double weight(Sightings.Block block, int host) {
        return block.beaten.get(host) ? weights[host] / 2 : weights[host];
    }

    private int open(Sightings.Block block) {
        return Math.max(0, replicas - block.on.size());
    }

    private IntList candidates(Sightings.Block block) {
        IntList candidates = new IntArrayList();
        for (int host = block.notOn.nextClearBit(0); host < weights.length; host = block.notOn.nextClearBit(host + 1)) {
            if (!block.on.contains(host)) {
                candidates.add(host);
            }
        }
        return candidates;
    }

    /** One placement of a block that agrees with its sightings. */
    IntList draw(Sightings.Block block, Draws draws) {
        IntList hosts = new IntArrayList(block.on);
        IntList candidates = candidates(block);
        int open = open(block);
        double[] known = ways(block, candidates, open, 0);
        double[] strangers = ways(block, IntList.of(), open, unseen);
        int drawn = pick(open + 1, count -> known[count] * strangers[open - count], draws.uniform(0));
        for (int i = 1; i <= open; i++) {
            hosts.add(
                    i > drawn
                            ? UNSEEN_HOST
                            : candidates.removeInt(pick(
                                    candidates.size(), c -> weight(block, candidates.getInt(c)), draws.uniform(i))));
        }
        return hosts;
    }

    private static int pick(int count, IntToDoubleFunction weight, double uniform) {
        double left = 0;
        for (int i = 0; i < count; i++) {
            left += uniform * weight.applyAsDouble(i);
        }
        int last = 0;
        for (int i = 0; i < count && left >= 0; i++) {
            left -= weight.applyAsDouble(i);
            last = weight.applyAsDouble(i) > 0 ? i : last;
        }
        return last;
    }

    int replicas() {
        return replicas;
    }

    /** How many hosts like the seen ones the unseen weight amounts to. */
    double unseenHosts() {
        return unseen / Arrays.stream(weights).average().orElse(1);
    }
}
