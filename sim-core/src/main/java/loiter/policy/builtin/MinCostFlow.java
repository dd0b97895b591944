package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The cheapest flow of any size through a network with no cycle, by the primal-dual method: find the shortest
 * distances, fill every path of that length, and go on for as long as a path costs no more than nothing.
 */
final class MinCostFlow {
    static final int SOURCE = 0;
    static final int SINK = 1;
    static final int NO_PATH = -1;

    private static final int NO_ARC = -1;
    private static final long UNREACHED = Long.MAX_VALUE;

    // Each node's arcs form a list. An arc has an even number, and its reverse the next.
    private final IntArrayList firstArc = IntArrayList.of(NO_ARC, NO_ARC);
    private final IntArrayList nextArc = new IntArrayList();
    private final IntArrayList target = new IntArrayList();
    private final IntArrayList room = new IntArrayList();
    private final LongArrayList cost = new LongArrayList();

    private long[] distance = {};
    private int[] hops = {};
    private int[] untried = {};

    int addNode() {
        firstArc.add(NO_ARC);
        return firstArc.size() - 1;
    }

    void addArc(int from, int to, int capacity, long unitCost) {
        link(from, to, capacity, unitCost);
        link(to, from, 0, -unitCost);
    }

    private void link(int from, int to, int capacity, long unitCost) {
        nextArc.add(firstArc.set(from, target.size()));
        target.add(to);
        room.add(capacity);
        cost.add(unitCost);
    }

    void solve() {
        distance = new long[firstArc.size()];
        hops = new int[firstArc.size()];
        for (measure(); distance[SINK] <= 0; measure()) {
            untried = firstArc.toIntArray();
            boolean pushed = true;
            while (pushed) {
                pushed = push(SOURCE);
            }
        }
        untried = firstArc.toIntArray();
    }

    /** Bellman and Ford's search, since costs are negative. Of equal paths, the one with the fewest hops counts. */
    private void measure() {
        Arrays.fill(distance, UNREACHED);
        distance[SOURCE] = 0;
        IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
        BitSet isQueued = new BitSet();
        queue.enqueue(SOURCE);
        while (!queue.isEmpty()) {
            int node = queue.dequeueInt();
            isQueued.clear(node);
            for (int arc = firstArc.getInt(node); arc != NO_ARC; arc = nextArc.getInt(arc)) {
                int to = target.getInt(arc);
                long through = distance[node] + cost.getLong(arc);
                if (room.getInt(arc) > 0
                        && (through < distance[to] || (through == distance[to] && hops[node] + 1 < hops[to]))) {
                    distance[to] = through;
                    hops[to] = hops[node] + 1;
                    if (!isQueued.get(to)) {
                        isQueued.set(to);
                        queue.enqueue(to);
                    }
                }
            }
        }
    }

    /** Sends one unit along a shortest path, if one has room. */
    private boolean push(int node) {
        if (node == SINK) {
            return true;
        }
        for (int arc = untried[node]; arc != NO_ARC; arc = untried[node] = nextArc.getInt(arc)) {
            int to = target.getInt(arc);
            boolean isOnward = to == SINK || hops[to] == hops[node] + 1;
            if (room.getInt(arc) > 0 && isOnward && distance[to] == distance[node] + cost.getLong(arc) && push(to)) {
                room.set(arc, room.getInt(arc) - 1);
                room.set(arc ^ 1, room.getInt(arc ^ 1) + 1);
                return true;
            }
        }
        return false;
    }

    /** Takes away a unit of the flow that leaves the node. Returns its last node before the sink, or {@link #NO_PATH}. */
    int takePathFrom(int node) {
        for (int arc = untried[node]; arc != NO_ARC; arc = untried[node] = nextArc.getInt(arc)) {
            if (arc % 2 == 0 && room.getInt(arc + 1) > 0) {
                room.set(arc + 1, room.getInt(arc + 1) - 1);
                return target.getInt(arc) == SINK ? node : takePathFrom(target.getInt(arc));
            }
        }
        return NO_PATH;
    }
}
