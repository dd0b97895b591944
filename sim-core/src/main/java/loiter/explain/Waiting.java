package loiter.explain;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import loiter.conf.Locality;
import loiter.event.WaitStep;
import org.jspecify.annotations.Nullable;

/** What came of one stage attempt's wait for locality. */
final class Waiting {
    private static final double MOST = 0.8;

    private final Set<Locality> valid = EnumSet.noneOf(Locality.class);
    private long firstRefusal = Long.MAX_VALUE;
    private int expiries;
    private int resets;
    private int gaveUp;
    private boolean awaitsOthers;
    private int gotLocal;
    private @Nullable Object2IntOpenHashMap<String> localByHost;
    private List<String> awaitedHosts = List.of();

    void step(long now, WaitStep step, Locality level) {
        switch (step) {
            case VALID -> valid.add(level);
            case REFUSED -> firstRefusal = Math.min(firstRefusal, now);
            case EXPIRED -> expiries += hasRefused() ? 1 : 0;
            case RESET -> resets += hasRefused() ? 1 : 0;
            case EXHAUSTED -> {}
        }
    }

    /** Whether the policy reports the steps of its wait, as Spark's does. */
    boolean isReported() {
        return !valid.isEmpty();
    }

    void launched(long now, Locality level, String host) {
        if (now <= firstRefusal || level == Locality.NO_PREF) {
            return;
        }
        if (level.isRemote()) {
            gaveUp++;
            return;
        }
        gotLocal++;
        if (localByHost == null) {
            localByHost = new Object2IntOpenHashMap<>(4);
        }
        localByHost.addTo(host, 1);
    }

    /** Boils the counts for each host down to the {@link #awaitedHosts}. */
    void close() {
        if (localByHost == null) {
            return;
        }
        Object2IntOpenHashMap<String> counts = localByHost;
        List<String> hosts = new ArrayList<>(counts.keySet());
        hosts.sort(
                Comparator.<String>comparingInt(host -> -counts.getInt(host)).thenComparing(Comparator.naturalOrder()));
        int kept = 0;
        int tasks = 0;
        while (tasks < MOST * gotLocal) {
            tasks += counts.getInt(hosts.get(kept++));
        }
        awaitedHosts = List.copyOf(hosts.subList(0, kept));
        awaitsOthers = kept < hosts.size();
        localByHost = null;
    }

    boolean hasRefused() {
        return firstRefusal != Long.MAX_VALUE;
    }

    /** Whether the level was ever one that the stage could use. */
    boolean couldUse(Locality level) {
        return valid.contains(level);
    }

    int expiries() {
        return expiries;
    }

    int resets() {
        return resets;
    }

    /** The tasks that waited and then ran away from their data all the same. */
    int gaveUp() {
        return gaveUp;
    }

    /** The tasks that waited and then ran where they wanted. */
    int gotLocal() {
        return gotLocal;
    }

    /** Whether some tasks waited for other hosts than the {@link #awaitedHosts}. */
    boolean awaitsOthers() {
        return awaitsOthers;
    }

    int waited() {
        return gaveUp + gotLocal;
    }

    /** The fewest hosts that ran most of the tasks that {@link #gotLocal}, the busiest first. */
    List<String> awaitedHosts() {
        return awaitedHosts;
    }
}
