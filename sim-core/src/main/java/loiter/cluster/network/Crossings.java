package loiter.cluster.network;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** The flows whose routes cross one link, whether it holds them or not, with their weights there. */
final class Crossings {
    private static final Flow[] NO_FLOWS = {};

    private Flow[] flows = NO_FLOWS;

    /** Which hop of each flow's route this link is. */
    private int[] hops = IntArrays.EMPTY_ARRAY;

    private double[] weights = DoubleArrays.EMPTY_ARRAY;
    private int size;

    int size() {
        return size;
    }

    Flow flow(int place) {
        return flows[place];
    }

    double weight(int place) {
        return weights[place];
    }

    void add(Flow flow, int hop) {
        if (size == flows.length) {
            int length = Math.max(4, 2 * size);
            flows = Arrays.copyOf(flows, length);
            hops = Arrays.copyOf(hops, length);
            weights = Arrays.copyOf(weights, length);
        }
        put(size++, flow, hop, flow.weights[hop]);
    }

    void remove(Flow flow, int hop) {
        size--;
        put(flow.places[hop], flows[size], hops[size], weights[size]);
    }

    private void put(int place, Flow flow, int hop, double weight) {
        flows[place] = flow;
        hops[place] = hop;
        weights[place] = weight;
        flow.places[hop] = place;
    }
}
