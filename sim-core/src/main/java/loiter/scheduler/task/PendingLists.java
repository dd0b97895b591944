package loiter.scheduler.task;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import loiter.conf.Locality;
import loiter.policy.Machines;
import loiter.scheduler.Locations;
import org.jspecify.annotations.Nullable;

/** One family of a set's pending lists: the regular one, or the one for speculative copies. */
record PendingLists(
        PlaceStacks byExecutor, PlaceStacks byHost, TaskStack noPreference, PlaceStacks byRack, TaskStack all) {

    static PendingLists empty() {
        TaskStack[] none = {};
        return new PendingLists(
                new PlaceStacks(none),
                new PlaceStacks(none),
                TaskStack.empty(0),
                new PlaceStacks(none),
                TaskStack.empty(0));
    }

    /** Lists in which no task prefers a place. */
    static PendingLists unplaced(int tasks) {
        PlaceStacks none = PlaceStacks.NONE;
        return new PendingLists(none, none, TaskStack.ofAll(tasks), none, TaskStack.ofAll(tasks));
    }

    /** The list from which the executor would get a task at that level. */
    @Nullable
    TaskStack listFor(ExecutorState executor, Locality level) {
        if (level == Locality.PROCESS_LOCAL) {
            return byExecutor.get(executor.index);
        } else if (level == Locality.NODE_LOCAL) {
            return byHost.get(executor.host);
        } else if (level == Locality.RACK_LOCAL) {
            return byRack.get(executor.rack);
        }
        return level == Locality.NO_PREF ? noPreference : all;
    }

    void push(int task, IntList places, Executors executors) {
        for (int i = 0; i < places.size(); i++) {
            int place = places.getInt(i);
            if (Locations.isExecutor(place)) {
                byExecutor.push(Locations.executorAt(place), task);
            }
            int host = executors.hostOfPlace(place);
            byHost.push(host, task);
            int rack = executors.machines().rackOf(host);
            if (rack != Machines.NO_RACK) {
                byRack.push(rack, task);
            }
        }
        if (places.isEmpty()) {
            noPreference.push(task);
        }
        all.push(task);
    }

    boolean canUse(Locality level, Executors executors) {
        return switch (level) {
            case PROCESS_LOCAL -> byExecutor.anyListed(executor -> executors.get(executor).isAlive);
            case NODE_LOCAL ->
                byHost.anyListed(host -> !executors.aliveOnHost(host).isEmpty());
            case NO_PREF -> !noPreference.isEmpty();
            case RACK_LOCAL ->
                byRack.anyListed(rack -> !executors.aliveInRack(rack).isEmpty());
            case ANY -> true;
        };
    }

    boolean hasWork(Locality level, TaskStates states) {
        return switch (level) {
            case PROCESS_LOCAL -> byExecutor.hasWork(states);
            case NODE_LOCAL -> byHost.hasWork(states);
            case NO_PREF -> !noPreference.isEmpty();
            case RACK_LOCAL -> byRack.hasWork(states);
            case ANY -> states.pendingCount() > 0;
        };
    }

    /** Whether every executor, wherever it is, would meet an entry within the limit. */
    boolean reachesEverywhere(Locality limit) {
        return (limit == Locality.ANY && !all.isEmpty())
                || (!limit.isBetterThan(Locality.NO_PREF) && !noPreference.isEmpty());
    }

    /** How many lists {@link #addExecutorsInReach} would visit. */
    int placesInReach(Locality limit) {
        return limit == Locality.PROCESS_LOCAL ? byExecutor.count() : byHost.count();
    }

    /** Adds the executors with a free slot that would meet an entry in an executor, host or rack list within the limit. */
    void addExecutorsInReach(Locality limit, Executors executors, IntList found) {
        for (int i = 0; i < byExecutor.count(); i++) {
            if (!byExecutor.at(i).isEmpty()
                    && executors.get(byExecutor.at(i).key).freeSlots() > 0) {
                found.add(byExecutor.at(i).key);
            }
        }
        for (int i = 0; i < byHost.count() && limit != Locality.PROCESS_LOCAL; i++) {
            if (!byHost.at(i).isEmpty()) {
                addFree(executors.aliveOnHost(byHost.at(i).key), found);
            }
        }
        for (int i = 0; i < byRack.count() && limit.isRemote(); i++) {
            if (!byRack.at(i).isEmpty()) {
                addFree(executors.aliveInRack(byRack.at(i).key), found);
            }
        }
    }

    private static void addFree(List<ExecutorState> executors, IntList found) {
        for (int i = 0; i < executors.size(); i++) {
            if (executors.get(i).freeSlots() > 0) {
                found.add(executors.get(i).index);
            }
        }
    }
}
