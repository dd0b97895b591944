package loiter.cluster.control;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.conf.WorkerSelection;
import loiter.engine.Time;

/** The standalone master deals an application's cores out to the workers, in turn or filling each before the next. */
final class StandalonePlacement implements Placement {
    private final boolean spreadsOut;
    private final WorkerSelection selection;

    StandalonePlacement(SparkConf spark) {
        spreadsOut = spark.get(SparkKeys.DEPLOY_SPREAD_OUT_APPS);
        selection = spark.get(SparkKeys.DEPLOY_WORKER_SELECTION_POLICY);
    }

    @Override
    public int compare(Worker one, Worker other) {
        return switch (selection) {
            case CORES_FREE_ASC -> ascending(one.freeCores - other.freeCores, one, other);
            case CORES_FREE_DESC -> ascending(other.freeCores - one.freeCores, other, one);
            case MEMORY_FREE_ASC -> ascending(Long.compare(one.freeMemory, other.freeMemory), one, other);
            case MEMORY_FREE_DESC -> ascending(Long.compare(other.freeMemory, one.freeMemory), other, one);
            case WORKER_ID -> ascending(0, one, other);
        };
    }

    /** Ties go by the worker's id, which starts with the second in which it started and goes on with its host. */
    private static int ascending(int byKey, Worker one, Worker other) {
        if (byKey != 0) {
            return byKey;
        }
        int byStart = Long.compare(one.machine.at() / Time.SECOND, other.machine.at() / Time.SECOND);
        return byStart != 0 ? byStart : one.machine.name().compareTo(other.machine.name());
    }

    @Override
    public void place(Tenant tenant, NavigableSet<Worker> withRoom, Manager manager) {
        for (Hand hand : new Deal(tenant).dealTo(withRoom)) {
            for (int i = 0; i < hand.executors; i++) {
                manager.launch(tenant, hand.worker, hand.cores / hand.executors);
            }
        }
    }

    /** What one worker has been dealt. */
    private static final class Hand {
        final Worker worker;
        int cores;
        int executors;

        Hand(Worker worker) {
            this.worker = worker;
        }
    }

    /** One application's turn. It looks only at the workers that get something. */
    private final class Deal {
        private final Tenant tenant;
        private final Sizing sizing;
        private long coresLeft;
        private int executorsLeft;

        Deal(Tenant tenant) {
            this.tenant = tenant;
            sizing = tenant.sizing;
            coresLeft = tenant.coresWanted();
            executorsLeft = tenant.executorsWanted();
        }

        List<Hand> dealTo(NavigableSet<Worker> withRoom) {
            List<Hand> hands = new ArrayList<>();
            for (Worker worker : withRoom) {
                if (tenant.accepts(worker)) {
                    Hand hand = new Hand(worker);
                    if (!give(hand)) {
                        break;
                    }
                    hands.add(hand);
                    while (!spreadsOut && give(hand)) {
                        // It takes all that it can before the next worker gets any.
                    }
                }
            }
            List<Hand> round = new ArrayList<>(hands);
            while (!round.isEmpty()) {
                int taking = 0;
                for (int i = 0; i < round.size(); i++) {
                    if (give(round.get(i))) {
                        round.set(taking++, round.get(i));
                    }
                }
                round.subList(taking, round.size()).clear();
            }
            return hands;
        }

        private boolean give(Hand hand) {
            int cores = sizing.leastCores();
            int freeCores = hand.worker.freeCores - hand.cores;
            if (coresLeft < cores || freeCores < cores) {
                return false;
            }
            if (sizing.cores() != Sizing.ANY || hand.executors == 0) {
                long freeMemory = hand.worker.freeMemory - hand.executors * sizing.memory();
                if (executorsLeft <= 0 || !sizing.fitsIn(freeCores, freeMemory)) {
                    return false;
                }
                hand.executors++;
                executorsLeft--;
            }
            hand.cores += cores;
            coresLeft -= cores;
            return true;
        }
    }
}
