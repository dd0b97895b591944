package loiter.policy.builtin;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import loiter.conf.Locality;
import loiter.event.TaskOutcome;
import loiter.policy.ClusterView;
import loiter.policy.PerTaskSet;
import loiter.policy.Round;
import loiter.policy.RunningTask;
import loiter.policy.TaskSet;
import org.jspecify.annotations.Nullable;

/** Turns the attempts that {@link Adaptive} has launched into estimates: local ones of task times, remote ones of costs. */
final class Experience {
    /** Running attempts are looked over about this often in their lives. */
    private static final int SURVEYS_PER_AGE = 2;

    private final TaskTimes times;
    private final HostQueues queues;
    private final RemoteCost ofFiles = new RemoteCost();
    private final RemoteCost ofCaches = new RemoteCost();
    private final RemoteCost ofShuffles = new RemoteCost();
    private final List<RemoteCost> costs = List.of(ofFiles, ofCaches, ofShuffles);
    private final PerTaskSet<Input> inputs = new PerTaskSet<>();
    private final List<Links.Read> begunInRound = new ArrayList<>();
    private @Nullable ClusterView cluster;
    private @Nullable Links links;
    private long nextSurvey;

    /** What a set reads, and whether any executor is on a host that holds some of it. */
    private record Input(RemoteCost cost, boolean canBeLocal) {}

    Experience(TaskTimes times, HostQueues queues) {
        this.times = times;
        this.queues = queues;
    }

    void add(LiveSet live) {
        classify(live);
        costFor(live).noteSet();
    }

    void classify(LiveSet live) {
        TaskSet set = live.set;
        RemoteCost uncached = set.info().stage().parents().isEmpty() ? ofFiles : ofShuffles;
        inputs.put(
                set,
                new Input(set.canUse(Locality.PROCESS_LOCAL) ? ofCaches : uncached, set.canUse(Locality.NODE_LOCAL)));
    }

    RemoteCost costFor(LiveSet live) {
        return inputs.get(live.set).cost();
    }

    Links.Read read(int[] holders, int executor, long bytes) {
        return requireNonNull(links).read(holders, requireNonNull(cluster).hostOf(executor), bytes);
    }

    void beginRound(Round round) {
        if (links == null) {
            cluster = round.cluster();
            links = new Links(cluster.machines());
            if (Double.isFinite(cluster.machines().uplinkRate())) {
                costs.forEach(RemoteCost::trustLinks);
            }
        }
        if (round.now() >= nextSurvey) {
            survey(round.now());
        }
    }

    void wentRemote(Flight flight, Links.Read read) {
        RemoteCost cost = costFor(flight.live);
        cost.noteLaunch();
        flight.extraMillis = cost.extraMillis(flight.live.taskMillis(), flight.level, read.delay(flight.launch));
        flight.read = read;
        read.begin(flight.launch);
        begunInRound.add(read);
    }

    /** A local read of a file queues on the disk that remote ones would use. */
    void stayedLocal(Flight flight) {
        if (flight.level == Locality.NODE_LOCAL && costFor(flight.live).equals(ofFiles)) {
            flight.localRead = requireNonNull(links).localRead(flight.host, flight.live.set.inputBytes(flight.task));
            flight.localRead.begin(flight.launch);
        }
    }

    void endRound(long now) {
        for (int i = 0; i < begunInRound.size(); i++) {
            begunInRound.get(i).settle(now);
        }
        begunInRound.clear();
    }

    void attemptEnded(long now, LiveSet live, RunningTask attempt, TaskOutcome outcome) {
        Flight flight =
                queues.ended(live, attempt.task(), requireNonNull(cluster).hostOf(attempt.executor()));
        Links.Read read = flight.read;
        if (read != null) {
            read.end(now);
        } else if (flight.localRead != null) {
            flight.localRead.end(now);
        }
        if (outcome != TaskOutcome.SUCCESS) {
            if (outcome != TaskOutcome.KILLED) { // or else another copy has won, or the set is over
                queues.enqueue(live, attempt.task());
            }
        } else if (read != null && inputs.get(live.set).canBeLocal()) {
            costFor(live).addFinished(flight.age(now), live.taskMillis(), flight.level, read.delayAtLaunch);
        } else {
            live.kind.addFinished(flight.age(now), live.blocksPerTask);
        }
    }

    /** The attempts that are overdue say what the finished ones cannot: that things are slower than they seemed. */
    private void survey(long now) {
        List<Flight> flights = queues.flights();
        times.forgetOverdue();
        costs.forEach(RemoteCost::forgetOverdue);
        double ages = 0;
        for (Flight flight : flights) {
            ages += flight.age(now);
            if (flight.read == null) {
                flight.live.kind.addRunning(flight.age(now), flight.live.blocksPerTask);
            }
        }
        for (Flight flight : flights) {
            if (flight.read != null && inputs.get(flight.live.set).canBeLocal()) {
                costFor(flight.live)
                        .addRunning(flight.age(now), flight.live.taskMillis(), flight.level, flight.read.delayAtLaunch);
            }
        }
        costs.forEach(RemoteCost::fit);
        nextSurvey = now + 1 + (long) (ages / Math.max(1, flights.size()) / SURVEYS_PER_AGE);
    }
}
