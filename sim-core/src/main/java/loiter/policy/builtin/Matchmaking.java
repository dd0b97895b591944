package loiter.policy.builtin;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import loiter.conf.Locality;
import loiter.policy.Policy;
import loiter.policy.Round;
import loiter.policy.TaskSet;

/**
 * After He, Lu and Swanson, "Matchmaking" (CloudCom 2011). A host searches all jobs for a local task. The first time
 * that it finds none, it is marked and gets nothing. A marked host that again finds none gets one remote task for each
 * heartbeat, which here is a round. New tasks may be local anywhere, so they clear all marks.
 */
final class Matchmaking implements Policy {
    private final BitSet marked = new BitSet();
    private final BitSet heard = new BitSet();
    private final List<TaskSet> unserved = new ArrayList<>();

    @Override
    public void taskSetAdded(long now, TaskSet set) {
        marked.clear();
    }

    @Override
    public void schedule(Round round) {
        unserved.clear();
        for (TaskSet set = round.nextTaskSet(); set != null && round.hasFreeSlot(); set = round.nextTaskSet()) {
            round.deal(set, Locality.PROCESS_LOCAL);
            round.deal(set, set.pendingCount() == 0 ? Locality.ANY : Locality.NO_PREF);
            if (set.hasEntries()) {
                unserved.add(set);
            }
        }
        heard.clear();
        int executor = round.nextOffer(Round.NONE);
        for (; executor != Round.NONE && !unserved.isEmpty(); executor = round.nextOffer(executor)) {
            int host = round.cluster().hostOf(executor);
            if (!heard.get(host) && (!marked.get(host) || launchRemote(round, executor))) {
                heard.set(host);
                marked.set(host);
            }
        }
    }

    private boolean launchRemote(Round round, int executor) {
        for (Iterator<TaskSet> sets = unserved.iterator(); sets.hasNext(); ) {
            TaskSet set = sets.next();
            if (round.launchBest(set, executor, Locality.ANY) != null) {
                return true;
            } else if (!set.hasEntries()) {
                sets.remove();
            }
        }
        return false;
    }
}
