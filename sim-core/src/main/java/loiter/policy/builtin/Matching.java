package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import loiter.conf.Locality;
import loiter.policy.ClusterView;
import loiter.policy.Machines;
import loiter.policy.Round;
import loiter.policy.TaskSet;

/**
 * Quincy's flow network for one round. A unit of flow goes from a task set to one of its tasks, and on to an executor
 * by way of a host that holds its data, a rack that does, or the cluster's core.
 */
final class Matching {
    /** The cost of a task's read at a level. */
    interface Costs {
        long ofReading(long bytes, Locality level);
    }

    private record Candidate(TaskSet set, int task, int node) {}

    private final Round round;
    private final ClusterView cluster;
    private final Costs costs;
    private final MinCostFlow flow = new MinCostFlow();
    private final int core = flow.addNode();
    private final Int2IntOpenHashMap hostNodes = new Int2IntOpenHashMap();
    private final Int2IntOpenHashMap rackNodes = new Int2IntOpenHashMap();
    private final Int2IntOpenHashMap executorsByNode = new Int2IntOpenHashMap();
    private final IntSet executors = new IntOpenHashSet();
    private final List<Candidate> candidates = new ArrayList<>();

    /** How many tasks could go through the core. */
    private int freeToRoam;

    Matching(Round round, Costs costs) {
        this.round = round;
        this.cluster = round.cluster();
        this.costs = costs;
    }

    /** Enters a set that may launch so many tasks, each of which would otherwise pay for waiting. */
    void add(TaskSet set, int most, long waitingCost) {
        if (most <= 0 || set.pendingCount() == 0) {
            return;
        }
        int setNode = flow.addNode();
        flow.addArc(MinCostFlow.SOURCE, setNode, most, -waitingCost);
        IntSet tasks = new IntOpenHashSet();
        // A long queue is stood for by each free executor's nearest task, and as many more as there are free slots.
        int executor = round.nextOffer(Round.NONE, set, Locality.NODE_LOCAL);
        for (; executor != Round.NONE; executor = round.nextOffer(executor, set, Locality.NODE_LOCAL)) {
            int task = set.bestTask(executor, Locality.NODE_LOCAL);
            if (task != TaskSet.NO_TASK) {
                addExecutor(executor);
                if (tasks.add(task)) {
                    addTask(set, task, setNode, waitingCost);
                }
            }
        }
        int task = set.nextPending(0);
        for (int i = 0; i < cluster.freeSlots() && task != TaskSet.NO_TASK; i++, task = set.nextPending(task + 1)) {
            if (!tasks.contains(task)) {
                addTask(set, task, setNode, waitingCost);
            }
        }
    }

    /** A read that costs more than waiting would never be chosen, and gets no arc. */
    private void addTask(TaskSet set, int task, int setNode, long waitingCost) {
        int node = flow.addNode();
        candidates.add(new Candidate(set, task, node));
        flow.addArc(setNode, node, 1, 0);
        int[] hosts = set.preferredHosts(task);
        long bytes = hosts.length == 0 ? 0 : set.inputBytes(task);
        for (int host : hosts) {
            flow.addArc(node, nodeOf(hostNodes, host), 1, 0);
        }
        boolean roams = false;
        for (int host : hosts) {
            int rack = cluster.machines().rackOf(host);
            if (rack != Machines.NO_RACK) {
                roams |= addIfWorthIt(
                        node, nodeOf(rackNodes, rack), costs.ofReading(bytes, Locality.RACK_LOCAL), waitingCost);
            }
        }
        roams |= addIfWorthIt(node, core, costs.ofReading(bytes, Locality.ANY), waitingCost);
        freeToRoam += roams ? 1 : 0;
    }

    private boolean addIfWorthIt(int from, int to, long cost, long waitingCost) {
        if (cost <= waitingCost) {
            flow.addArc(from, to, 1, cost);
        }
        return cost <= waitingCost;
    }

    private void addExecutor(int executor) {
        if (executors.add(executor)) {
            int node = flow.addNode();
            int host = cluster.hostOf(executor);
            int slots = round.freeSlots(executor);
            executorsByNode.put(node, executor);
            flow.addArc(node, MinCostFlow.SINK, slots, 0);
            flow.addArc(nodeOf(hostNodes, host), node, slots, 0);
            flow.addArc(nodeOf(rackNodes, cluster.machines().rackOf(host)), node, slots, 0);
            flow.addArc(core, node, slots, 0);
        }
    }

    private int nodeOf(Int2IntOpenHashMap nodes, int key) {
        return nodes.computeIfAbsent(key, absent -> flow.addNode());
    }

    void launchCheapest() {
        addExecutorsForRoamers();
        flow.solve();
        List<Candidate> barred = new ArrayList<>();
        for (Candidate candidate : candidates) {
            int last = flow.takePathFrom(candidate.node());
            if (last != MinCostFlow.NO_PATH && candidate.set().canLaunch(candidate.task(), executorsByNode.get(last))) {
                round.launch(candidate.set(), candidate.task(), executorsByNode.get(last));
            } else if (last != MinCostFlow.NO_PATH) {
                barred.add(candidate);
            }
        }
        barred.forEach(this::launchWhereAllowed);
    }

    /** The slots of a rack are alike to a task without its data, so no more are entered than such tasks could use. */
    private void addExecutorsForRoamers() {
        Int2IntOpenHashMap enteredByRack = new Int2IntOpenHashMap();
        int executor = freeToRoam == 0 ? Round.NONE : round.nextOffer(Round.NONE);
        for (int entered = 0; executor != Round.NONE; executor = round.nextOffer(executor)) {
            int rack = cluster.machines().rackOf(cluster.hostOf(executor));
            boolean isWanted =
                    entered < freeToRoam || (rackNodes.containsKey(rack) && enteredByRack.get(rack) < freeToRoam);
            if (isWanted && !executors.contains(executor)) {
                addExecutor(executor);
                enteredByRack.addTo(rack, 1);
                entered++;
            }
        }
    }

    /** The network knows nothing of exclusion after failures, and would pick the same barred executor for ever. */
    private void launchWhereAllowed(Candidate candidate) {
        int executor = round.nextOffer(Round.NONE);
        while (executor != Round.NONE && !candidate.set().canLaunch(candidate.task(), executor)) {
            executor = round.nextOffer(executor);
        }
        if (executor != Round.NONE) {
            round.launch(candidate.set(), candidate.task(), executor);
        }
    }
}
