package loiter.cluster.control;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;

/** The hosts on which an application would like its next executors, as it tells YARN with each request. */
final class LocalityHints {
    private final PriorityQueue<Wish> wishes = new PriorityQueue<>();

    /** A host, the executors that the tasks which prefer it could fill, and those that it has. */
    private record Wish(int host, double useful, int present) implements Comparable<Wish> {
        /** Seats go to the highest quotient, which keeps them in proportion to the tasks. */
        @Override
        public int compareTo(Wish other) {
            int byQuotient = Double.compare(other.useful / (other.present + 1), useful / (present + 1));
            return byQuotient != 0 ? byQuotient : Integer.compare(host, other.host);
        }
    }

    private LocalityHints() {}

    static LocalityHints none() {
        return new LocalityHints();
    }

    static LocalityHints of(Int2LongMap tasksByHost, int slotsPerExecutor, Tenant tenant) {
        Int2IntOpenHashMap present = new Int2IntOpenHashMap();
        tenant.leases.values().forEach(lease -> present.addTo(lease.worker.host, 1));
        LocalityHints hints = new LocalityHints();
        for (Int2LongMap.Entry tasks : tasksByHost.int2LongEntrySet()) {
            int host = tasks.getIntKey();
            hints.add(new Wish(host, (double) tasks.getLongValue() / slotsPerExecutor, present.get(host)));
        }
        return hints;
    }

    private void add(Wish wish) {
        if (wish.present() < wish.useful()) {
            wishes.add(wish);
        }
    }

    /** The best host that has room, or -1. Those that have none are dropped, as YARN relaxes a request. */
    int take(IntPredicate hasRoom) {
        for (Wish wish = wishes.poll(); wish != null; wish = wishes.poll()) {
            if (hasRoom.test(wish.host())) {
                add(new Wish(wish.host(), wish.useful(), wish.present() + 1));
                return wish.host();
            }
        }
        return -1;
    }
}
