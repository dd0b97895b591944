package loiter.scheduler.task;

import static loiter.event.Footprint.read;

import loiter.engine.Prefetcher;
import loiter.event.Footprint;

/** The driver's part of a {@link Prefetcher}. Each loop reads what the one before has made reachable. */
final class AttemptPrefetcher {
    private final TaskAttempt[] attempts = new TaskAttempt[Prefetcher.BATCH];

    /** Where the list of each attempt's host goes on. */
    private final int[] tops = new int[Prefetcher.BATCH];

    private int count;

    long touch(Object[] some, int number, boolean withSets, boolean withPlaces) {
        count = number;
        long sum = 0;
        for (int i = 0; i < number; i++) {
            sum += read(((TaskAttempt) some[i]).next);
        }
        System.arraycopy(some, 0, attempts, 0, number);
        return sum
                + (withSets ? touchSets() : 0)
                + touchStates()
                + (withPlaces ? touchNeighbours() + touchHostLists() : 0);
    }

    private long touchSets() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            TaskSetRun set = attempts[i].set;
            sum += set.nameRank + set.running + read(set.batch) + read(set.chosenLevel);
        }
        for (int i = 0; i < count; i++) {
            Object[] footprint = attempts[i].set.footprint;
            sum += read(footprint[footprint.length - 1]);
        }
        for (int i = 0; i < count; i++) {
            sum += Footprint.touch(attempts[i].set.footprint);
        }
        return sum;
    }

    private long touchStates() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            TaskAttempt attempt = attempts[i];
            sum += attempt.on.index + attempt.on.freeSlots + attempt.set.states.copies(attempt.task);
        }
        return sum;
    }

    private long touchNeighbours() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            TaskAttempt attempt = attempts[i];
            sum += attempt.earlier == null ? 0 : read(attempt.earlier.later);
            sum += attempt.later == null ? 0 : read(attempt.later.earlier);
        }
        return sum;
    }

    private long touchHostLists() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            PlaceStacks lists = attempts[i].set.hostLists();
            tops[i] = lists.topCell(lists.listOf(attempts[i].on.host));
        }
        for (int i = 0; i < count; i++) {
            sum += attempts[i].set.hostLists().touchCells(tops[i]);
        }
        for (int i = 0; i < count; i++) {
            sum += attempts[i].set.hostLists().touchTasks(tops[i], attempts[i].set.states);
        }
        return sum;
    }
}
