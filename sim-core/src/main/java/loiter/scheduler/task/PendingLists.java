package loiter.scheduler.task;

import static loiter.scheduler.task.PlaceStacks.ANYWHERE;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import loiter.conf.Locality;
import loiter.policy.Machines;
import loiter.scheduler.Locations;

/** One family of a set's pending lists: the regular one, or the one for speculative copies. */
record PendingLists(
        PlaceStacks byExecutor, PlaceStacks byHost, PlaceStacks noPreference, PlaceStacks byRack, PlaceStacks all) {

    static PendingLists empty() {
        return new PendingLists(
                PlaceStacks.growing(),
                PlaceStacks.growing(),
                PlaceStacks.ofAll(0),
                PlaceStacks.growing(),
                PlaceStacks.ofAll(0));
    }

    /** Lists in which no task prefers a place. */
    static PendingLists unplaced(int tasks) {
        PlaceStacks none = PlaceStacks.NONE;
        return new PendingLists(none, none, PlaceStacks.ofAll(tasks), none, PlaceStacks.ofAll(tasks));
    }

    PlaceStacks at(Locality level) {
        if (level == Locality.PROCESS_LOCAL) {
            return byExecutor;
        } else if (level == Locality.NODE_LOCAL) {
            return byHost;
        } else if (level == Locality.RACK_LOCAL) {
            return byRack;
        }
        return level == Locality.NO_PREF ? noPreference : all;
    }

    /** The key of the list from which the executor would get a task at that level. */
    static int keyOf(ExecutorState executor, Locality level) {
        if (level == Locality.PROCESS_LOCAL) {
            return executor.index;
        } else if (level == Locality.NODE_LOCAL) {
            return executor.host;
        }
        return level == Locality.RACK_LOCAL ? executor.rack : ANYWHERE;
    }

    boolean isEmpty() {
        return all.isEmpty(ANYWHERE);
    }

    void push(int task, IntList places, Executors executors) {
        for (int i = 0; i < places.size(); i++) {
            int place = places.getInt(i);
            if (Locations.isExecutor(place)) {
                byExecutor.pushAt(Locations.executorAt(place), task);
            }
            int host = executors.hostOfPlace(place);
            byHost.pushAt(host, task);
            int rack = executors.machines().rackOf(host);
            if (rack != Machines.NO_RACK) {
                byRack.pushAt(rack, task);
            }
        }
        if (places.isEmpty()) {
            noPreference.pushAt(ANYWHERE, task);
        }
        all.pushAt(ANYWHERE, task);
    }

    boolean canUse(Locality level, Executors executors) {
        return switch (level) {
            case PROCESS_LOCAL -> byExecutor.anyListed(executor -> executors.get(executor).isAlive);
            case NODE_LOCAL ->
                byHost.anyListed(host -> !executors.aliveOnHost(host).isEmpty());
            case NO_PREF -> noPreference.hasEntriesAt(ANYWHERE);
            case RACK_LOCAL ->
                byRack.anyListed(rack -> !executors.aliveInRack(rack).isEmpty());
            case ANY -> true;
        };
    }

    boolean hasWork(Locality level, TaskStates states) {
        if (level == Locality.NO_PREF) {
            return noPreference.hasEntriesAt(ANYWHERE);
        }
        return level == Locality.ANY ? states.pendingCount() > 0 : at(level).hasWork(states);
    }

    /** Whether every executor, wherever it is, would meet an entry within the limit. */
    boolean reachesEverywhere(Locality limit) {
        return (limit == Locality.ANY && !isEmpty())
                || (!limit.isBetterThan(Locality.NO_PREF) && noPreference.hasEntriesAt(ANYWHERE));
    }

    /** How many lists {@link #addExecutorsInReach} would visit. */
    int placesInReach(Locality limit) {
        return limit == Locality.PROCESS_LOCAL ? byExecutor.count() : byHost.count();
    }

    /** Adds the executors with a free slot that would meet an entry in an executor, host or rack list within the limit. */
    void addExecutorsInReach(Locality limit, Executors executors, IntList found) {
        for (int list = 0; list < byExecutor.count(); list++) {
            if (!byExecutor.isEmpty(list) && executors.get(byExecutor.keyOf(list)).freeSlots > 0) {
                found.add(byExecutor.keyOf(list));
            }
        }
        for (int list = 0; list < byHost.count() && limit != Locality.PROCESS_LOCAL; list++) {
            if (!byHost.isEmpty(list)) {
                addFree(executors.aliveOnHost(byHost.keyOf(list)), found);
            }
        }
        for (int list = 0; list < byRack.count() && limit.isRemote(); list++) {
            if (!byRack.isEmpty(list)) {
                addFree(executors.aliveInRack(byRack.keyOf(list)), found);
            }
        }
    }

    private static void addFree(List<ExecutorState> executors, IntList found) {
        for (int i = 0; i < executors.size(); i++) {
            if (executors.get(i).freeSlots > 0) {
                found.add(executors.get(i).index);
            }
        }
    }
}
