package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loiter.conf.Locality;
import loiter.policy.PerTaskSet;
import loiter.policy.Round;
import loiter.policy.TaskSet;

/** What runs on each host and what is queued for it, from which follows how long a task would wait for a local slot. */
final class HostQueues {
    /** The wait for a host that has no executor. */
    private static final double NEVER = 1e12;

    private static final double NOTHING = 1e-6;
    private static final int TASKS_WEIGHED = 4;

    /** Looking up one claim costs about as much as passing over this many. */
    private static final int CLAIMS_PER_LOOKUP = 16;

    private final List<Host> hosts = new ArrayList<>();
    private final PerTaskSet<Claims> claimsOf = new PerTaskSet<>();
    private final List<Flight> flights = new ArrayList<>();
    private double[] millisLeft = new double[0];

    private static final class Host {
        final List<Flight> flights = new ArrayList<>();
        final List<Claim> claims = new ArrayList<>();
    }

    /** A set's pending tasks on one host. A task with three replicas is a third of a task on each. */
    private static final class Claim {
        final LiveSet live;
        double tasks;

        /** Where it is among the host's claims. */
        int place;

        /** The tasks, and some that have been launched since. */
        final IntArrayList listed = new IntArrayList(2);

        Claim(LiveSet live, int place) {
            this.live = live;
            this.place = place;
        }
    }

    private static final class Claims {
        final Int2ObjectOpenHashMap<Claim> byHost = new Int2ObjectOpenHashMap<>();
        int tasks;
    }

    void add(LiveSet live) {
        claimsOf.put(live.set, new Claims());
        follow(live);
    }

    void remove(LiveSet live) {
        clear(claimsOf.get(live.set));
        claimsOf.remove(live.set);
    }

    /** Counts the set's tasks afresh if they are not as many as it was told of, as after an executor's loss. */
    void follow(LiveSet live) {
        Claims claims = claimsOf.get(live.set);
        if (claims.tasks != live.set.pendingCount()) {
            clear(claims);
            for (int task = live.set.nextPending(0); task != TaskSet.NO_TASK; task = live.set.nextPending(task + 1)) {
                enqueue(live, task);
            }
        }
    }

    private void clear(Claims claims) {
        claims.byHost.forEach((host, claim) -> withdraw(host(host), claim));
        claims.byHost.clear();
        claims.tasks = 0;
    }

    /** Adds a task to the queues of the hosts that hold its data. */
    void enqueue(LiveSet live, int task) {
        Claims claims = claimsOf.get(live.set);
        claims.tasks++;
        int[] holders = live.set.preferredHosts(task);
        for (int holder : holders) {
            Claim claim = claims.byHost.get(holder);
            if (claim == null) {
                claim = new Claim(live, host(holder).claims.size());
                claims.byHost.put(holder, claim);
                host(holder).claims.add(claim);
            }
            claim.tasks += 1.0 / holders.length;
            claim.listed.add(task);
        }
    }

    void launched(Flight flight) {
        Claims claims = claimsOf.get(flight.live.set);
        claims.tasks--;
        int[] holders = flight.live.set.preferredHosts(flight.task);
        for (int holder : holders) {
            Claim claim = claims.byHost.get(holder);
            if (claim != null && (claim.tasks -= 1.0 / holders.length) < NOTHING) {
                withdraw(host(holder), claims.byHost.remove(holder));
            }
        }
        host(flight.host).flights.add(flight);
        flight.place = flights.size();
        flights.add(flight);
    }

    private static void withdraw(Host host, Claim claim) {
        Claim last = host.claims.remove(host.claims.size() - 1);
        if (!last.equals(claim)) {
            host.claims.set(claim.place, last);
            last.place = claim.place;
        }
    }

    /** Returns the attempt that has ended. */
    Flight ended(LiveSet live, int task, int host) {
        List<Flight> onHost = host(host).flights;
        int position = 0;
        while (onHost.get(position).task != task || !onHost.get(position).live.equals(live)) {
            position++;
        }
        Flight flight = onHost.remove(position);
        Flight last = flights.get(flights.size() - 1);
        flights.set(flight.place, last);
        last.place = flight.place;
        flights.remove(flights.size() - 1);
        return flight;
    }

    List<Flight> flights() {
        return flights;
    }

    /** Whether some pending task has its data on the host. */
    boolean isWanted(int host) {
        return !host(host).claims.isEmpty();
    }

    /**
     * Of a few tasks that are as local on the executor as the given one, the one whose other hosts are the busiest. The
     * rest have a better chance of a local slot elsewhere.
     */
    int neediestLike(int task, Round round, LiveSet live, int executor) {
        int host = round.cluster().hostOf(executor);
        Claim claim = claimsOf.get(live.set).byHost.get(host);
        if (claim == null || claim.listed.size() == 1 || live.set.localityOn(task, executor) != Locality.NODE_LOCAL) {
            return task;
        }
        int neediest = task;
        double mostWaves = -1;
        for (int i = claim.listed.size() - 1, weighed = 0; i >= 0 && weighed < TASKS_WEIGHED; i--) {
            int other = claim.listed.getInt(i);
            if (!live.set.canLaunch(other, executor)) {
                claim.listed.set(i, claim.listed.topInt());
                claim.listed.popInt();
                continue;
            }
            weighed++;
            double waves = wavesElsewhere(round, live, other, host);
            if (waves > mostWaves) {
                neediest = other;
                mostWaves = waves;
            }
        }
        return neediest;
    }

    private double wavesElsewhere(Round round, LiveSet live, int task, int host) {
        double least = NEVER;
        for (int holder : live.set.preferredHosts(task)) {
            int slots = round.cluster().slotsOnHost(holder);
            Claim claim = claimsOf.get(live.set).byHost.get(holder);
            if (holder != host && slots > 0 && claim != null) {
                least = Math.min(least, (claim.tasks + host(holder).flights.size()) / slots);
            }
        }
        return least;
    }

    /** How long the last of the set's tasks with data on these hosts would wait for a slot on one of them. */
    double expectedWait(Round round, LiveSet live, int[] holders) {
        double least = NEVER;
        for (int holder : holders) {
            int slots = round.cluster().slotsOnHost(holder);
            if (slots > 0) {
                double queued = workAhead(holder, live) - live.taskMillis() / holders.length;
                least = Math.min(least, timeToStart(host(holder), slots, queued, live.taskMillis(), round.now()));
            }
        }
        return least;
    }

    /** Goes through the sets that are ahead, or through the host's claims if that is quicker. */
    private double workAhead(int host, LiveSet live) {
        List<Claim> claims = host(host).claims;
        List<LiveSet> line = live.onlyLine;
        double work = 0;
        if (line != null && CLAIMS_PER_LOOKUP * (live.position + 1) < claims.size()) {
            for (LiveSet ahead : line.subList(0, live.position + 1)) {
                Claim claim = ahead.set.pendingCount() == 0
                        ? null
                        : claimsOf.get(ahead.set).byHost.get(host);
                work += claim == null ? 0 : claim.tasks * ahead.taskMillis();
            }
            return work;
        }
        for (int i = 0; i < claims.size(); i++) {
            Claim claim = claims.get(i);
            work += live.isAheadOf(claim.live) || claim.live.set.pendingCount() == 0
                    ? 0
                    : claim.tasks * claim.live.taskMillis();
        }
        return work;
    }

    /** Pours the queued work over the slots as they come free. At any time, a slot that has begun on it has half a task in hand. */
    private double timeToStart(Host host, int slots, double queued, double taskMillis, long now) {
        int busy = Math.min(slots, host.flights.size());
        millisLeft = busy > millisLeft.length ? new double[busy] : millisLeft;
        for (int i = 0; i < busy; i++) {
            millisLeft[i] = host.flights.get(i).millisLeft(now);
        }
        Arrays.sort(millisLeft, 0, busy);
        int open = slots - busy;
        double time = 0;
        double work = queued + taskMillis / 2 - open * taskMillis / 2;
        for (int i = 0; i < busy && work > NOTHING && work > open * (millisLeft[i] - time); i++, open++) {
            work -= open * (millisLeft[i] - time) + taskMillis / 2;
            time = millisLeft[i];
        }
        return work > 0 && open > 0 ? time + work / open : time;
    }

    private Host host(int host) {
        while (hosts.size() <= host) {
            hosts.add(new Host());
        }
        return hosts.get(host);
    }
}
