package loiter.policy;

import java.util.List;
import loiter.conf.Locality;
import org.jspecify.annotations.Nullable;

/**
 * One offer of free slots: of a single executor that has just joined or finished a task, or of all executors. It is
 * valid only during {@link Policy#schedule}.
 */
public interface Round {
    /** Stands for no executor. */
    int NONE = -1;

    long now();

    ClusterView cluster();

    /** Whether all executors are offered, as they are when a set is submitted and at every revive interval. */
    boolean offersAll();

    boolean hasFreeSlot();

    /** The slots of the executor that are on offer and still free. */
    int freeSlots(int executor);

    /** The next set in Spark's FIFO or FAIR order as it was when the round began, or null after the last. */
    @Nullable
    TaskSet nextTaskSet();

    /**
     * Like {@link #nextTaskSet}, but may pass over sets that launched nothing in the previous round, if that was at this
     * instant and had all the same offers. It is for a policy that would answer them alike again, so not for one that
     * counts refusals. Use one of the two throughout, and go on until no set or no slot is left.
     */
    default @Nullable TaskSet nextUndecidedTaskSet() {
        return nextTaskSet();
    }

    /** The stages that the set's job has yet to start, parents before their children. */
    List<WaitingStage> waitingStages(TaskSet set);

    /** The first executor with a free slot after {@code previous} in the round's order. Start and end at {@link #NONE}. */
    int nextOffer(int previous);

    /** Like {@link #nextOffer(int)}, but may pass over executors for which the set has no task within the limit. */
    int nextOffer(int previous, TaskSet set, Locality limit);

    /** Whether a slot is free on an executor that the set has not excluded. */
    boolean hasOfferFor(TaskSet set);

    /**
     * Launches the set's most local task on the executor, or else a speculative copy, as Spark would choose it.
     *
     * @return the level of the launch, or null if the set has nothing for that executor within the limit
     */
    @Nullable
    Locality launchBest(TaskSet set, int executor, Locality limit);

    /** Deals the set's tasks over the offers, one to each in turn, for as long as any lies within the limit. */
    default void deal(TaskSet set, Locality limit) {
        boolean launched;
        do {
            launched = false;
            int executor = NONE;
            while (set.hasEntries() && (executor = nextOffer(executor, set, limit)) != NONE) {
                launched |= launchBest(set, executor, limit) != null;
            }
        } while (launched);
    }

    /** Launches a task for which {@link TaskSet#canLaunch} holds, and returns its level. */
    Locality launch(TaskSet set, int task, int executor);

    /** Asks for a round over all executors at that time, which must be later than now. The earliest request wins. */
    void wakeAt(long time);
}
