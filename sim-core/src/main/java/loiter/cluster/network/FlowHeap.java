package loiter.cluster.network;

import java.util.Arrays;

/** The flows that one link holds, with the first to finish on top. */
final class FlowHeap {
    private static final Flow[] EMPTY = {};

    private Flow[] flows = EMPTY;
    private int size;

    int size() {
        return size;
    }

    /** Place 0 is the first to finish. The others are in no useful order. */
    Flow get(int place) {
        return flows[place];
    }

    void add(Flow flow) {
        if (size == flows.length) {
            flows = Arrays.copyOf(flows, Math.max(4, 2 * size));
        }
        siftUp(flow, size++);
    }

    void remove(Flow flow) {
        Flow last = flows[--size];
        if (last != flow) {
            siftUp(last, sink(last, flow.heapPlace));
        }
    }

    private void siftUp(Flow flow, int place) {
        while (place > 0 && flows[(place - 1) / 2].finishMark > flow.finishMark) {
            put(flows[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        put(flow, place);
    }

    /** Moves the gap at a place down until the flow is no later than what lies below it. */
    private int sink(Flow flow, int place) {
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && flows[child + 1].finishMark < flows[child].finishMark) {
                child++;
            }
            if (flows[child].finishMark >= flow.finishMark) {
                break;
            }
            put(flows[child], place);
            place = child;
        }
        return place;
    }

    private void put(Flow flow, int place) {
        flows[place] = flow;
        flow.heapPlace = place;
    }
}
