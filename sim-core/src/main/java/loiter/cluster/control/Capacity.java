package loiter.cluster.control;

import java.util.ArrayList;
import java.util.List;
import loiter.conf.SparkConf;
import loiter.conf.SparkKeys;
import loiter.scenario.App;
import loiter.scenario.Cluster;
import loiter.scenario.Problem;
import loiter.scenario.Scenario;

/** Tells before a run that an application asks for more executors than its cluster or its own maximum allows. */
public final class Capacity {
    private Capacity() {}

    public static List<Problem> shortfalls(Scenario scenario) {
        List<Problem> warnings = new ArrayList<>();
        for (App app : scenario.cluster().executors().isEmpty() ? scenario.apps() : List.<App>of()) {
            Sizing sizing = Sizing.of(app.spark(), scenario);
            long room =
                    sizing.maxExecutors() == Sizing.UNLIMITED ? Long.MAX_VALUE : roomFor(sizing, scenario.cluster());
            if (room < sizing.maxExecutors()) {
                String message = "asks for " + sizing.maxExecutors() + ", but the hosts have room for " + room
                        + "; each needs " + sizing.describe();
                warnings.add(new Problem(scenario.name(), 0, SparkKeys.EXECUTOR_INSTANCES.name(), message));
            }
            if (startsAboveMaximum(app.spark())) {
                String message =
                        "is below the initial number of executors, which start all the same; under YARN and Kubernetes, Spark refuses that";
                warnings.add(new Problem(scenario.name(), 0, SparkKeys.DYNAMIC_MAX_EXECUTORS.name(), message));
            }
        }
        return warnings;
    }

    private static boolean startsAboveMaximum(SparkConf spark) {
        int initial = Math.max(
                spark.get(SparkKeys.DYNAMIC_INITIAL_EXECUTORS),
                spark.get(SparkKeys.EXECUTOR_INSTANCES).orElse(0));
        return spark.get(SparkKeys.DYNAMIC_ENABLED) && initial > spark.get(SparkKeys.DYNAMIC_MAX_EXECUTORS);
    }

    private static long roomFor(Sizing sizing, Cluster cluster) {
        long room = 0;
        for (Cluster.Host host : cluster.hosts()) {
            long byMemory = sizing.memory() == 0 ? Long.MAX_VALUE : host.memory() / sizing.memory();
            room += Math.min(host.cores() / sizing.leastCores(), byMemory);
        }
        return room;
    }
}
