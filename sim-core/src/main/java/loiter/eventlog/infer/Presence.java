package loiter.eventlog.infer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.engine.Time;
import loiter.eventlog.read.LoggedExecutor;
import loiter.scenario.Cluster;
import loiter.scenario.Distribution;
import loiter.scenario.Event;
import org.jspecify.annotations.Nullable;

/** The scenario's cluster: the log's hosts, and its executors as they came and went until the last job's end. */
final class Presence {
    private static final long LONGEST_EXIT_MILLIS = 30_000;

    /** A time after a stage's submission, or after the start if there is no stage. */
    private record Moment(@Nullable String stage, long nanos) {}

    private final RecordedFleet fleet;
    private final long origin;
    private final long end;
    private final long idleTimeout;
    private final boolean followsStages;
    private final Map<String, Long> lastFinishes = new HashMap<>();
    private final NavigableMap<Long, String> stages = new TreeMap<>();

    /**
     * Dynamic allocation answers to the work at hand, so its executors are tied to the stages and move with them when a
     * setting makes the run shorter or longer. Losses keep their times, and so then must the executors that they hit.
     */
    Presence(RecordedFleet fleet, List<StageSamples> runs, SparkConf conf, long origin, long end) {
        this.fleet = fleet;
        this.origin = origin;
        this.end = end;
        this.idleTimeout = conf.get(SparkKeys.DYNAMIC_EXECUTOR_IDLE_TIMEOUT);
        this.followsStages = conf.get(SparkKeys.DYNAMIC_ENABLED) && losses().isEmpty();
        for (StageSamples run : runs) {
            stages.putIfAbsent(run.offered, run.name());
            run.stage.tasks().forEach(task -> lastFinishes.merge(task.executor(), task.finish(), Math::max));
        }
    }

    Cluster cluster(Map<String, Double> slowness, long startup) {
        Map<String, Integer> peaks = peakCores();
        List<Cluster.Host> hosts = new ArrayList<>();
        for (String name : fleet.hosts()) {
            hosts.add(host(name, fleet.rack(name), peaks.getOrDefault(name, 1), slowness.getOrDefault(name, 1.0)));
        }
        fleet.storageRacks().forEach((name, rack) -> hosts.add(host(name, rack, 0, 1)));
        if (hosts.isEmpty()) {
            hosts.add(host("host-1", null, 1, 1));
        }
        return new Cluster(
                fleet.manager(),
                hosts,
                fleet.members().stream().map(this::executor).toList(),
                Cluster.DEFAULT_UPLINK,
                new Distribution.Fixed((double) Time.ofMillis(startup)));
    }

    private Cluster.PinnedExecutor executor(RecordedFleet.Member member) {
        LoggedExecutor logged = member.logged();
        Moment at = moment(member.ready());
        Moment until = logged.released() && logged.removed() < end ? moment(released(member)) : null;
        return new Cluster.PinnedExecutor(
                member.id(),
                member.host(),
                member.cores(),
                at.nanos(),
                at.stage(),
                until == null ? null : until.nanos(),
                until == null ? null : until.stage(),
                null);
    }

    /** A removal is logged once the process has gone. One that sat out a stage before then had been let go already. */
    private long released(RecordedFleet.Member member) {
        long removed = Math.max(member.ready(), member.logged().removed());
        long idleSince = lastFinishes.getOrDefault(member.logged().id(), member.ready());
        long earliest = Math.max(idleSince + idleTimeout, removed - LONGEST_EXIT_MILLIS);
        Long nextStage = stages.higherKey(earliest);
        return nextStage != null && nextStage < removed ? earliest : removed;
    }

    private Moment moment(long time) {
        Map.Entry<Long, String> stage = followsStages ? stages.lowerEntry(time) : null;
        return stage == null
                ? new Moment(null, Time.ofMillis(time - origin))
                : new Moment(stage.getValue(), Time.ofMillis(time - stage.getKey()));
    }

    List<Event> losses() {
        return fleet.members().stream()
                .filter(member -> member.logged().wasLostBefore(end))
                .map(member -> new Event(
                        Time.ofMillis(Math.max(member.ready(), member.logged().removed()) - origin),
                        null,
                        1,
                        Event.Action.KILL_EXECUTOR,
                        member.id(),
                        null,
                        0,
                        null,
                        false))
                .sorted(Comparator.comparingLong(Event::at))
                .toList();
    }

    private static Cluster.Host host(String name, @Nullable String rack, int cores, double slowness) {
        return new Cluster.Host(
                name,
                rack,
                cores,
                Cluster.DEFAULT_MEMORY,
                Cluster.DEFAULT_DISK,
                Cluster.DEFAULT_NIC,
                slowness,
                null,
                0);
    }

    /** The most cores that executors held on each host at one time. */
    private Map<String, Integer> peakCores() {
        Map<String, List<RecordedFleet.Member>> alive = new HashMap<>();
        Map<String, Integer> peaks = new HashMap<>();
        for (RecordedFleet.Member member : fleet.members()) {
            List<RecordedFleet.Member> here = alive.computeIfAbsent(member.host(), host -> new ArrayList<>());
            here.removeIf(other -> other.logged().wasRemoved() && other.logged().removed() <= member.ready());
            here.add(member);
            peaks.merge(
                    member.host(),
                    here.stream().mapToInt(RecordedFleet.Member::cores).sum(),
                    Math::max);
        }
        return peaks;
    }
}
