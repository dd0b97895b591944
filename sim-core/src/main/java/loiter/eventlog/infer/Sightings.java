package loiter.eventlog.infer;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import loiter.conf.Locality;
import loiter.conf.SchedulingMode;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Time;
import org.jspecify.annotations.Nullable;

/**
 * What launches reveal about where one input's blocks are. A local launch proves a replica. And since a host takes its
 * own blocks in order before any other work, it holds none of those that it passed over or sat idle beside.
 */
final class Sightings {
    /** With so many blocks and not one local launch, the data is plainly outside the cluster. */
    private static final int PLAINLY_OUTSIDE = 20;

    /** Hosts by their number in the fleet. */
    static final class Block {
        final IntList on = new IntArrayList(1);
        final BitSet notOn = new BitSet();

        /** Hosts that had a slot free when another took it, and so would have had an even chance with a replica. */
        final BitSet beaten = new BitSet();

        /** Hosts that share a rack with a replica. */
        final IntList near = new IntArrayList(0);
    }

    final String name;

    /** Null for a block with no preference, or one that no task read. */
    final @Nullable Block[] blocks;

    private boolean sawLocal;
    private boolean neverWaited;
    private int sightings;

    Sightings(String name, int blockCount) {
        this.name = name;
        this.blocks = new Block[blockCount];
    }

    /** The samples are those that read this input, in order of launch. */
    void add(StageSamples run, List<Sample> samples, RecordedFleet fleet, Slots slots, SparkConf conf) {
        long start = run.stage.firstLaunch();
        int hosts = fleet.hosts().size();
        long[] idleFrom = new long[hosts];
        Arrays.setAll(idleFrom, host -> slots.firstIdle(fleet.hosts().get(host), start));
        boolean isFifo = conf.get(SparkKeys.SCHEDULER_MODE) == SchedulingMode.FIFO;
        long[] doneBy = new long[hosts];
        Arrays.setAll(
                doneBy,
                host -> Math.min(
                        idleFrom[host] + Slots.IDLE_MILLIS,
                        isFifo ? slots.firstOvertaking(fleet.hosts().get(host), run.stage) : Time.NEVER));
        int[] reached = new int[hosts];
        Sample first = samples.get(0);
        neverWaited |=
                first.isRemote() && first.task.launch() - run.submitted() < conf.get(SparkKeys.LOCALITY_WAIT_NODE);
        for (Sample sample : samples) {
            Block block = blocks[sample.partition];
            if (block == null) {
                block = new Block();
                blocks[sample.partition] = block;
            }
            int here = fleet.number(sample.host);
            sightings++;
            see(block, sample.task.locality(), here);
            // A retry goes to the front of the queues, so it says nothing about their order.
            if (!sample.task.speculative() && !run.failures.containsKey(sample.partition)) {
                for (int host = 0; host < hosts; host++) {
                    if (reached[host] > sample.partition || doneBy[host] < sample.task.launch()) {
                        block.notOn.set(host);
                    } else if (idleFrom[host] <= sample.task.launch()) {
                        block.beaten.set(host);
                    }
                }
                reached[here] = sample.isRemote() ? Integer.MAX_VALUE : Math.max(reached[here], sample.partition);
            }
        }
    }

    private void see(Block block, Locality level, int host) {
        if (level.isRemote()) {
            block.notOn.set(host);
        } else if (!block.on.contains(host)) {
            block.on.add(host);
            sawLocal = true;
        }
        if (level == Locality.RACK_LOCAL && !block.near.contains(host)) {
            block.near.add(host);
        }
    }

    /** Whether no executor can ever be local to it, as with an object store. */
    boolean isOutside() {
        return !sawLocal && (neverWaited || sightings >= PLAINLY_OUTSIDE);
    }
}
