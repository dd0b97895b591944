package loiter.explain;

import java.util.ArrayList;
import java.util.List;
import loiter.conf.Key;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.conf.StorageLevel;
import loiter.event.TaskOutcome;
import loiter.explain.Suspect.Remedy;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;

/** The words and remedies for work that is thrown away or done twice. */
final class WasteFindings {
    private static final int RDDS_NAMED = 3;

    private WasteFindings() {}

    static Suspect wastedAttempts(Evidence evidence, Summary summary) {
        TaskOutcome most = TaskOutcome.FAILED;
        for (TaskOutcome outcome : TaskOutcome.values()) {
            most = evidence.wastedMillis(outcome) > evidence.wastedMillis(most) ? outcome : most;
        }
        double wasted = summary.get(Metric.WASTED_CORE_MS);
        double share = wasted / (wasted + summary.get(Metric.USEFUL_CORE_MS));
        String how =
                switch (most) {
                    case FETCH_FAILED -> "could not fetch lost shuffle output";
                    case EXECUTOR_LOST -> "died with an executor";
                    case KILLED -> "got killed, as their job had ended or another copy had won";
                    case FAILED, SUCCESS -> "failed";
                };
        String text = Units.share(share) + " of the busy core time went on attempts that did not succeed, above all "
                + Units.count((double) evidence.wastedAttempts(most)) + " that " + how + ".";
        SparkConf conf = evidence.scenario.apps().get(0).spark();
        List<Remedy> remedies = new ArrayList<>();
        if (most == TaskOutcome.FETCH_FAILED && !conf.get(SparkKeys.SHUFFLE_SERVICE_ENABLED)) {
            remedies.add(Remedy.faster(
                    "Let shuffle output outlive its executor", SparkKeys.SHUFFLE_SERVICE_ENABLED, "true"));
        } else if (most == TaskOutcome.FETCH_FAILED
                && !conf.get(SparkKeys.FILES_FETCH_FAILURE_UNREGISTER_OUTPUT_ON_HOST)) {
            remedies.add(Remedy.faster(
                    "Give up all of a host's output at the first failure to fetch from it",
                    SparkKeys.FILES_FETCH_FAILURE_UNREGISTER_OUTPUT_ON_HOST,
                    "true"));
        } else if (most == TaskOutcome.KILLED && conf.get(SparkKeys.SPECULATION)) {
            String multiplier = Units.plain(2 * conf.get(SparkKeys.SPECULATION_MULTIPLIER), 2);
            remedies.add(Remedy.cheaper("Copy only the slowest tasks", SparkKeys.SPECULATION_MULTIPLIER, multiplier));
        }
        String advice =
                switch (most) {
                    case KILLED -> "";
                    case EXECUTOR_LOST, FETCH_FAILED ->
                        "Smaller tasks would lose less with each executor."
                                + unlessOn(
                                        conf, SparkKeys.DECOMMISSION_ENABLED, " Where a loss is announced, %s helps.");
                    case FAILED, SUCCESS ->
                        "Find out why they fail."
                                + unlessOn(
                                        conf, SparkKeys.EXCLUDE_ENABLED, " If it is on a few hosts, %s avoids those.");
                };
        return new Suspect(Cause.WASTED_ATTEMPTS, share, "Much work is thrown away", text, advice, remedies);
    }

    /** A sentence about a switch, by the name that this version of Spark has for it, if it has one and it is off. */
    private static String unlessOn(SparkConf conf, Key<Boolean> key, String sentence) {
        List<String> names = key.namesIn(conf.version());
        return names.isEmpty() || conf.get(key) ? "" : sentence.replace("%s", names.get(0));
    }

    /** Each application must compute each cached partition once, so only the misses beyond that count. */
    static Suspect recomputedCache(Scenario scenario, Summary summary) {
        double firstTimes = 0;
        List<Setting> spill = new ArrayList<>();
        for (Rdd rdd : scenario.rdds()) {
            StorageLevel level = rdd.cache();
            firstTimes += level == null
                    ? 0
                    : (double) rdd.partitions() * scenario.apps().size();
            if (level != null && !level.usesDisk() && spill.size() < RDDS_NAMED) {
                spill.add(new Setting("rdds." + rdd.name() + ".cache", StorageLevel.MEMORY_AND_DISK.name()));
            }
        }
        double again = summary.get(Metric.CACHE_MISSES) - firstTimes;
        double reads = summary.get(Metric.CACHE_MISSES) + summary.get(Metric.CACHE_HITS);
        String evidence = "At least " + Units.count(again) + " of " + Units.count(reads)
                + " reads of a cached RDD had to compute a partition that had been computed before, with "
                + Units.count((long) summary.get(Metric.EVICTIONS), "eviction") + ".";
        boolean isUnbounded = scenario.model().slowdown() != null;
        String advice = isUnbounded
                ? "Memory is not the cause here: they were lost with an executor or an attempt, or unpersisted."
                : "They went with an executor, or did not fit in memory (" + SparkKeys.EXECUTOR_MEMORY.name() + ").";
        List<Remedy> remedies = isUnbounded || spill.isEmpty()
                ? List.of()
                : List.of(new Remedy("Keep what does not fit on disk", spill, false));
        return new Suspect(
                Cause.RECOMPUTED_CACHE,
                again / reads,
                "Cached partitions are computed again",
                evidence,
                advice,
                remedies);
    }
}
