package loiter.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import loiter.conf.Key;
import loiter.conf.Locality;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.event.StageInfo;
import loiter.explain.Suspect.Remedy;
import loiter.input.Setting;
import loiter.metrics.Units;
import loiter.registry.PolicySettings;
import loiter.scenario.Dataset;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;

/** The words and remedies for waiting too long, or not long enough, for a place near the data. */
final class LocalityFindings {

    private final Scenario scenario;
    private final StageRun stage;
    private final SparkConf conf;
    private final double share;

    LocalityFindings(Scenario scenario, StageRun stage, double share) {
        this.scenario = scenario;
        this.stage = stage;
        this.conf = stage.app.declared.spark();
        this.share = share;
    }

    static boolean usesSparksWait(Scenario scenario) {
        return PolicySettings.provider(scenario.policy().name()).usesLocalityWaits();
    }

    /** The wait of a level that has one. */
    static long waitAt(SparkConf conf, Locality level) {
        return switch (level) {
            case PROCESS_LOCAL -> conf.get(SparkKeys.LOCALITY_WAIT_PROCESS);
            case NODE_LOCAL -> conf.get(SparkKeys.LOCALITY_WAIT_NODE);
            case RACK_LOCAL -> conf.get(SparkKeys.LOCALITY_WAIT_RACK);
            case NO_PREF, ANY -> 0;
        };
    }

    Suspect busyHost() {
        int hosts = stage.waiting.awaitedHosts().size();
        String title =
                (hosts == 1 ? "One busy host keeps" : Units.count(hosts) + " busy hosts keep") + " the rest idle";
        return new Suspect(
                Cause.BUSY_HOST, share, title, queue("task") + " " + idleCores() + timer(), "", List.of(noWait()));
    }

    Suspect piledReducers() {
        int hosts = stage.waiting.awaitedHosts().size();
        String title = hosts > 1 && 2 * hosts > stage.hosts()
                ? "Reducers wait for the hosts that hold their input"
                : "Reducers pile onto " + (hosts == 1 ? "one host" : Units.count(hosts, "host"));
        String evidence =
                "A reducer prefers any host with a fifth of its input. " + queue("reducer") + " " + idleCores();
        Remedy anywhere =
                Remedy.faster("Let reducers run anywhere", SparkKeys.SHUFFLE_REDUCE_LOCALITY_ENABLED, "false");
        return new Suspect(Cause.PILED_REDUCERS, share, title, evidence, "", List.of(anywhere, noWait()));
    }

    Suspect futileWait() {
        Waiting waiting = stage.waiting;
        List<String> waits = new ArrayList<>();
        addWait(waits, Locality.PROCESS_LOCAL, "executor");
        addWait(waits, Locality.NODE_LOCAL, "host");
        addWait(waits, Locality.RACK_LOCAL, "rack");
        boolean one = waiting.gaveUp() == 1;
        boolean tiny = 10 * stage.times.remoteMean() < stage.timeSpent().locality();
        String title = (one ? (tiny ? "A tiny task sits" : "A task sits") : (tiny ? "Tiny tasks sit" : "Tasks sit"))
                + " out " + List.of("a wait", "two waits", "three waits").get(Math.max(0, waits.size() - 1))
                + " for nothing";
        String evidence = "In " + stage.label() + ", " + Units.count(waiting.gaveUp(), "task") + " of "
                + Units.time(stage.times.remoteMean()) + " waited " + String.join(", then ", waits)
                + (waits.isEmpty() ? "" : ", ") + "and ran elsewhere all the same. " + idleCores();
        return new Suspect(Cause.FUTILE_WAIT, share, title, evidence, "", List.of(noWait()));
    }

    private void addWait(List<String> waits, Locality level, String place) {
        if (usesSparksWait(scenario)
                && stage.waiting.couldUse(level)
                && waitAt(conf, level) > 0
                && waits.size() < stage.waiting.expiries()) {
            waits.add(Words.setting(waitAt(conf, level)) + " for the right " + place);
        }
    }

    Suspect localityWait() {
        Waiting waiting = stage.waiting;
        String evidence = "In " + stage.label() + ", " + Units.count(waiting.waited()) + " of "
                + Units.count(stage.attempt.tasks(), "task") + " turned down free cores, and "
                + Units.count(waiting.gotLocal()) + " of them then ran locally. " + idleCores() + timer();
        return new Suspect(
                Cause.LOCALITY_WAIT,
                share,
                "Cores sit idle while tasks wait for locality",
                evidence,
                "",
                List.of(noWait()));
    }

    Suspect noExecutorAtData() {
        // A log names no host that ran nothing, and does not tell the time to read from the rest of a task.
        boolean isLog = scenario.recorded() != null;
        List<String> hosts = isLog ? List.of() : dataHosts();
        String evidence =
                "The tasks of " + stage.label() + " prefer " + (hosts.isEmpty() ? "hosts" : Words.some(hosts) + ",")
                        + " where no executor runs, so " + Units.count(stage.times.remoteSuccesses(), "task")
                        + " read remotely" + (stage.waiting.hasRefused() ? "." : " and none waited.");
        String advice = "No value of " + SparkKeys.LOCALITY_WAIT.name() + " can make them local."
                + (isLog ? " If the data is in an object store, that is as it should be. If not, run" : " Run")
                + " executors on the data's"
                + " hosts or, if they are the same machines, give them the same names in Spark and in the storage.";
        Remedy bound = new Remedy(
                "To see the most that this could gain", List.of(new Setting("model.freeRemote", "true")), false);
        return new Suspect(
                Cause.NO_EXECUTOR_AT_DATA,
                share,
                "No host with the data has an executor",
                evidence,
                advice,
                isLog ? List.of() : List.of(bound));
    }

    private List<String> dataHosts() {
        Set<String> names = stage.attempt.stage().rdds().stream()
                .map(StageInfo.RddInfo::name)
                .collect(Collectors.toSet());
        Set<String> read = new HashSet<>();
        for (Rdd rdd : scenario.rdds()) {
            if (rdd.read() != null && names.contains(rdd.name())) {
                read.add(rdd.read());
            }
        }
        Set<String> hosts = new LinkedHashSet<>();
        for (Dataset dataset : scenario.datasets()) {
            if (read.contains(dataset.name()) && dataset.placement() instanceof Dataset.Listed listed) {
                listed.replicas().forEach(hosts::addAll);
            } else if (read.contains(dataset.name()) && dataset.placement() instanceof Dataset.Hdfs hdfs) {
                hosts.addAll(hdfs.hosts());
            }
        }
        return List.copyOf(hosts);
    }

    Suspect slowRemoteTasks() {
        StageTimes times = stage.times;
        String evidence = "In " + stage.label() + ", " + Units.count(times.remoteSuccesses(), "task")
                + " ran away from their data and took "
                + Units.time(times.remoteMean()) + " on average, against " + Units.time(times.localMean()) + " for the "
                + Units.count(times.localSuccesses()) + " local ones.";
        double longer = Math.max(2.0 * waitAt(conf, Locality.NODE_LOCAL), times.remoteMean() - times.localMean());
        Remedy remedy = everyWait("Wait longer for a local core", (long) Math.ceil(longer / 1000) + "s");
        Remedy delay =
                new Remedy("Wait for a local core, as Spark does", List.of(new Setting("policy", "delay")), false);
        return new Suspect(
                Cause.SLOW_REMOTE_TASKS,
                share,
                "Remote tasks are slow",
                evidence,
                "",
                List.of(usesSparksWait(scenario) ? remedy : delay));
    }

    private String queue(String noun) {
        return "In " + stage.label() + ", " + Units.count(stage.waiting.waited()) + " of "
                + Units.count(stage.attempt.tasks(), noun) + " waited for a core on "
                + Words.some(stage.waiting.awaitedHosts()) + (stage.waiting.awaitsOthers() ? ", among others." : ".");
    }

    private String idleCores() {
        CoreTotals.Reading use = stage.whileDealing();
        return "For " + Units.time(use.waitingSpan()) + ", the wait kept about "
                + Units.count(Math.max(1, Math.rint(use.waiting() / use.waitingSpan()))) + " of "
                + Words.cores(stage.cores()) + " idle.";
    }

    private String timer() {
        if (stage.waiting.resets() < 2) {
            return "";
        }
        String restarts = " Local launches restarted the wait " + Words.times(stage.waiting.resets());
        boolean legacy = usesSparksWait(scenario) && conf.get(SparkKeys.LOCALITY_WAIT_LEGACY_RESET_ON_TASK_LAUNCH);
        return restarts + (legacy ? ", as every one does under the timer of Spark 3.0 and earlier." : ".");
    }

    private Remedy noWait() {
        return usesSparksWait(scenario)
                ? everyWait("Take any free core at once", "0")
                : new Remedy("Take any free core at once", List.of(new Setting("policy", "no-delay")), false);
    }

    /** A level's own wait overrides the common one, so those that are set must change too. */
    private Remedy everyWait(String purpose, String value) {
        List<Setting> settings = new ArrayList<>();
        for (Key<Long> key : SparkKeys.LEVEL_WAITS) {
            if (conf.isSet(key)) {
                settings.add(new Setting(key.name(), value));
            }
        }
        if (settings.size() < SparkKeys.LEVEL_WAITS.size()) {
            settings.add(0, new Setting(SparkKeys.LOCALITY_WAIT.name(), value));
        }
        return new Remedy(purpose, settings, false);
    }
}
