package loiter.eventlog.infer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.AppInfo;
import loiter.event.Listener;
import loiter.eventlog.read.EventLog;
import loiter.eventlog.read.LoggedJob;
import loiter.metrics.Metric;
import loiter.metrics.Summarizer;
import loiter.metrics.Summary;
import loiter.scenario.App;
import loiter.scenario.Dataset;
import loiter.scenario.Distribution;
import loiter.scenario.Model;
import loiter.scenario.PolicyChoice;
import loiter.scenario.Problem;
import loiter.scenario.Rdd;
import loiter.scenario.Recorded;
import loiter.scenario.Scenario;

/** An event log, and the scenario that replays it. */
public final class Recording {
    /** The metrics that a log gives on the same terms as a run. */
    private static final Set<Metric> COMPARABLE = EnumSet.complementOf(EnumSet.of(
            Metric.IDLE_LOCALITY_CORE_MS,
            Metric.IDLE_NO_WORK_CORE_MS,
            Metric.REMOTE_BYTES,
            Metric.CACHE_HITS,
            Metric.CACHE_MISSES,
            Metric.EVICTIONS,
            Metric.LOCAL_SHARE,
            Metric.MEAN_SLOWDOWN,
            Metric.MAX_SLOWDOWN));

    /** No task takes exactly as long twice. Without this, every seed would fall on the same side of a close call. */
    private static final Distribution JITTER = new Distribution.LogNormal(1, 1.02);

    private final Notes notes = new Notes();
    private final Path file;
    private final EventLog log;
    private final RecordedSettings settings;
    private final RecordedFleet fleet;
    private final Slots slots;
    private final Names names;
    private final long origin;
    private final Scenario scenario;

    private Recording(Path file, boolean keepsPools) {
        this.file = file;
        log = EventLog.read(file);
        settings = new RecordedSettings(log, notes);
        fleet = new RecordedFleet(log, settings);
        slots = new Slots(log, fleet);
        names = new Names(log.jobs(), keepsPools);
        origin = DriverClock.origin(log, settings.conf());
        scenario = infer();
    }

    /**
     * Reads a log for a what-if. Pools keep their names, so that an allocation file can apply to them.
     *
     * @throws loiter.scenario.InputException if it cannot be read, is no event log, or is beyond the limits
     */
    public static Recording open(Path file) {
        return new Recording(file, true);
    }

    /** Reads a log for a scenario that others may see. It runs the same, but its pools are numbered. */
    public static Recording openForSharing(Path file) {
        return new Recording(file, false);
    }

    public Scenario scenario() {
        return scenario;
    }

    /** One warning if the log is damaged or incomplete. */
    public List<Problem> warnings() {
        return log.damage().isEmpty()
                ? List.of()
                : List.of(new Problem(file.toString(), "the log is incomplete: " + String.join("; ", log.damage())));
    }

    /** Tells a listener what the log recorded, on the clock and under the names of the replay. */
    public void play(Listener listener) {
        AppInfo app = new AppInfo(0, name(), settings.conf().get(SparkKeys.TASK_CPUS));
        new Playback(log, fleet, slots, names, app, origin).play(listener);
    }

    private String name() {
        String name = Objects.toString(file.toAbsolutePath().normalize().getFileName(), "log");
        return name.replaceFirst("(?i)(?<=.)(\\.(zstd?|lz4|lzf|snappy|gz|zip|inprogress|compact))+$", "");
    }

    private Scenario infer() {
        List<LoggedJob> ended = JobOrder.byPriority(
                log.jobs().stream().filter(LoggedJob::hasEnded).toList());
        long end = ended.stream().mapToLong(LoggedJob::ended).max().orElse(origin);
        SparkConf conf = settings.conf();
        RecordedGraph graph = new RecordedGraph(log, ended, fleet, slots, settings);
        notes.describe(log, ended, graph.runs(), end, conf.get(SparkKeys.DYNAMIC_ENABLED));
        LineageBuilder lineage = new LineageBuilder(graph, fleet, slots, conf);
        Placements placements = new Placements(lineage.inputs(), fleet, notes);
        List<Dataset> datasets =
                lineage.inputs().stream().map(placements::dataset).toList();

        Map<String, Double> slowness = HostSpeeds.separate(graph.runs(), notes);
        Distribution warmUp = WarmUp.separate(graph.runs(), fleet.executors(), notes);
        Model model = new Model(
                Map.of(),
                Model.OfferOrder.SHUFFLED,
                Distribution.ZERO,
                JITTER,
                false,
                warmUp,
                RemoteCosts.infer(graph.runs(), notes));

        Presence presence = new Presence(fleet, graph.runs(), conf, origin, end);
        Jobs jobs = new Jobs(ended, graph, names, origin);
        List<Rdd> rdds = new ArrayList<>(lineage.rdds());
        rdds.addAll(jobs.extraRdds());
        return new Scenario(
                name(),
                1,
                conf.version(),
                presence.cluster(slowness, DriverClock.startup(log, conf)),
                datasets,
                rdds,
                List.of(new App(name(), 0, conf, null, jobs.jobs())),
                presence.losses(),
                PolicyChoice.DELAY,
                model,
                new Recorded(
                        metrics(end), null, notes.measured, notes.inferred, notes.assumed, Recorded.sizingOf(conf)));
    }

    private Map<String, Long> metrics(long end) {
        Summarizer summarizer = new Summarizer();
        play(summarizer);
        Summary summary = summarizer.summary();
        Map<String, Long> metrics = new TreeMap<>();
        COMPARABLE.stream().filter(summary::has).forEach(m -> metrics.put(m.column(), Math.round(summary.get(m))));
        metrics.put(Metric.JOBS.column(), (long) log.jobs().size());
        if (log.jobs().stream().anyMatch(LoggedJob::hasEnded)) {
            metrics.put(Metric.MAKESPAN_MS.column(), end - log.jobs().get(0).submitted());
        }
        return metrics;
    }
}
