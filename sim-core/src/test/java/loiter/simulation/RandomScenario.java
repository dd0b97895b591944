package loiter.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import loiter.engine.Draws;
import loiter.registry.Policies;

/**
 * A small scenario in which one seed picks the cluster, the settings, the work and the faults. Whatever the faults take
 * comes back, so no job has cause to stall.
 */
public final class RandomScenario {
    private final Random random;
    private final StringBuilder yaml = new StringBuilder();
    private final String manager;
    private final boolean isPinned;
    private final boolean isPhysical;
    private final boolean isDynamic;
    private final int racks;
    private final int hostsPerRack;
    private final int apps;
    private final List<Integer> partitions = new ArrayList<>();
    private final List<Integer> reducers = new ArrayList<>();
    private final List<Integer> cached = new ArrayList<>();

    private RandomScenario(long seed, boolean hasFaults) {
        random = new Random(Draws.seeded(seed).bits(0));
        manager = oneOf("yarn", "standalone", "kubernetes");
        isPinned = chance(0.15);
        isPhysical = chance(0.6);
        isDynamic = !isPinned && chance(0.4);
        racks = between(1, 3);
        hostsPerRack = between(2, 4);
        apps = chance(0.3) ? between(2, 3) : 1;
        line("name: random-" + seed);
        line("seed: " + seed);
        line("sparkVersion: '" + oneOf("4.3", "4.3", "4.0", "3.5", "3.3", "3.0", "2.4") + "'");
        writeCluster();
        writeSettings();
        writeRdds();
        writeApps();
        if (hasFaults) {
            writeEvents();
        }
        sometimes(0.3, "policy: " + oneOf(Policies.names().toArray(String[]::new)));
        line("model:");
        sometimes(isPhysical ? 0 : 1, "  slowdown: {RACK_LOCAL: 2, ANY: 3}");
        sometimes(0.5, "  jitter: {lognormal: {median: 1, p95: 3}}");
        sometimes(0.3, "  overhead: 0ms");
    }

    public static String withFaults(long seed) {
        return new RandomScenario(seed, true).yaml.toString();
    }

    /** The same scenario without its events. */
    public static String calm(long seed) {
        return new RandomScenario(seed, false).yaml.toString();
    }

    private void writeCluster() {
        line("cluster:");
        line("  manager: " + manager);
        line("  racks: " + racks);
        line("  hostsPerRack: " + hostsPerRack);
        line("  cores: " + between(2, 6));
        line("  memory: " + oneOf("3g", "8g"));
        line("  nic: " + oneOf("1Gbps", "10Gbps"));
        sometimes(0.5, "  price: 0.5");
        sometimes(0.5, "  startup: " + oneOf("2s", "{uniform: [100ms, 8s]}", "90s"));
        line("  hosts:");
        line("    - {name: r0h0, slowness: " + oneOf("1", "1", "6") + "}");
        line("    - {name: late, count: 2, rack: far, at: " + between(0, 30) + "s}");
        if (isPinned) {
            line("  executors:");
            for (int app = 0; app < apps; app++) {
                // No fault is aimed at the first, which may come late.
                line("    - {id: safe, host: late0, cores: 2, app: a" + app + "}");
                for (int id = between(1, 4); id >= 0; id--) {
                    String until = chance(0.2) ? ", until: 20s" : "";
                    line("    - {id: " + id + ", host: " + host() + ", cores: 2, app: a" + app + until + "}");
                }
            }
        }
    }

    private void writeSettings() {
        line("spark:");
        set(0.6, "locality.wait", "0", "500ms", "10s");
        set(0.3, "scheduler.mode", "FAIR");
        set(0.3, "task.maxFailures", "3", "20");
        if (chance(0.5)) {
            set(1, "executor.cores", "2");
            set(0.3, "task.cpus", "2");
            set(0.5, "executor.memory", "600m", "2g");
            set(0.5, "executor.instances", "2", "5");
        }
        set(0.4, "cores.max", "4", "9");
        set(0.3, "deploy.spreadOut", "false");
        set(1, "deploy.recoveryMode", "ZOOKEEPER");
        if (chance(0.4)) {
            set(1, "speculation", "true");
            set(0.7, "speculation.quantile", "0.3");
            set(0.7, "speculation.multiplier", "1.2");
            set(0.3, "executor.decommission.killInterval", "3s");
        }
        if (chance(0.3)) {
            set(1, "excludeOnFailure.enabled", "true");
            set(0.6, "excludeOnFailure.killExcludedExecutors", "true");
            set(0.6, "excludeOnFailure.application.maxFailedTasksPerExecutor", "1");
            set(0.6, "excludeOnFailure.application.maxFailedExecutorsPerNode", "1");
            set(0.4, "excludeOnFailure.application.fetchFailure.enabled", "true");
            set(0.5, "excludeOnFailure.timeout", "20s");
        }
        if (chance(0.5)) {
            set(1, "decommission.enabled", "true");
            set(0.6, "storage.decommission.enabled", "true");
            set(0.2, "executor.decommission.forceKillTimeout", "2s");
        }
        boolean hasShuffleService = chance(0.4) || yaml.indexOf("'2.4'") >= 0;
        set(hasShuffleService ? 1 : 0, "shuffle.service.enabled", "true");
        set(0.3, "shuffle.service.fetch.rdd.enabled", "true");
        if (isDynamic) {
            set(1, "dynamicAllocation.enabled", "true");
            boolean movesData = yaml.indexOf("storage.decommission") >= 0 && yaml.indexOf("'3.0'") < 0;
            set(1, "dynamicAllocation.shuffleTracking.enabled", "true", movesData ? "false" : "true");
            set(0.8, "dynamicAllocation.executorIdleTimeout", "0s", "2s", "10s");
            set(0.5, "dynamicAllocation.cachedExecutorIdleTimeout", "1s", "15s");
            set(0.5, "dynamicAllocation.shuffleTracking.timeout", "1s", "15s");
            set(0.2, "dynamicAllocation.schedulerBacklogTimeout", "100s");
            set(0.3, "dynamicAllocation.minExecutors", "1");
            set(0.3, "dynamicAllocation.maxExecutors", "1", "5");
            set(0.3, "dynamicAllocation.executorAllocationRatio", "0.4");
        }
    }

    private void writeRdds() {
        int blocks = between(2, 24);
        line("datasets: {input: {blocks: " + blocks + ", blockSize: 32m, replication: " + oneOf("2", "3", "9", "9")
                + "}}");
        line("rdds:");
        addRdd("read: input", blocks);
        for (int left = between(1, 6); left > 0; left--) {
            int parent = random.nextInt(partitions.size());
            int other = random.nextInt(partitions.size());
            int count = between(1, 16);
            switch (random.nextInt(7)) {
                case 0 -> addRdd("narrow: d" + parent, partitions.get(parent));
                case 1 -> addRdd("partitions: " + count + oneOf("", ", prefer: hash, cold: 200ms"), count);
                case 2 -> addRdd("union: [d0, d" + other + "]", blocks + partitions.get(other));
                case 3 -> addRdd("narrow: d" + parent + ", shuffle: d" + other, partitions.get(parent));
                default -> {
                    reducers.add(partitions.size());
                    addRdd("shuffle: d" + parent + ", partitions: " + count, count);
                }
            }
        }
    }

    private void addRdd(String input, int count) {
        String cache = "";
        if (chance(0.25)) {
            cached.add(partitions.size());
            cache = ", cache: " + oneOf("true", "MEMORY_ONLY_2", "MEMORY_AND_DISK", "DISK_ONLY");
        }
        String compute = oneOf("0s", "1s", "{uniform: [200ms, 4s]}", "{lognormal: {median: 1s, p95: 8s}}");
        String sizes = ", size: " + oneOf("0", "2m", "60m") + oneOf("", "", ", result: 2m");
        line("  d" + partitions.size() + ": {" + input + ", compute: " + compute + sizes + cache + "}");
        partitions.add(count);
    }

    private void writeApps() {
        line("apps:");
        for (int app = 0; app < apps; app++) {
            line("  - name: a" + app);
            line("    at: " + (app == 0 ? 0 : between(0, 20)) + "s");
            line("    jobs:");
            for (int job = 0, jobs = between(1, 4); job < jobs; job++) {
                int rdd = chance(0.5) ? partitions.size() - 1 : random.nextInt(partitions.size());
                StringJoiner keys = new StringJoiner(", ", "      - {", "}");
                keys.add("name: j" + job).add("rdd: d" + rdd).add("group: g" + job % 2);
                keys.add(job > 0 && chance(0.5) ? "after: j" + random.nextInt(job) : "at: " + between(0, 12) + "s");
                if (chance(0.3)) {
                    keys.add("count: 3, every: " + oneOf("1s", "{exponential: 10s}", "5min"));
                }
                if (reducers.contains(rdd) && chance(0.2)) {
                    keys.add("mapStage: true");
                }
                line(keys.toString());
            }
        }
    }

    private void writeEvents() {
        line("events:");
        for (int left = between(1, 6); left > 0; left--) {
            String repeats = chance(0.4) ? ", every: {exponential: 4s}, count: " + between(2, 6) : "";
            String app = ", app: a" + random.nextInt(apps);
            line("  - {at: " + between(0, 25_000) + "ms, " + action() + repeats + app + "}");
        }
    }

    private String action() {
        String silent = isPhysical && chance(0.25) ? ", silent: true" : "";
        String spot = ", replace: " + between(0, 20) + "s" + (chance(0.5) ? ", notice: " + between(1, 8) + "s" : "");
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> "killExecutor: " + (isPinned ? "'0'" : "random") + silent;
            case 3, 4 -> "killHost: " + (isPinned || chance(0.3) ? host() : "random") + spot + silent;
            case 5 -> "killRack: " + (isPinned ? "r0" : "random") + spot + silent;
            // A new master knows no target of dynamic allocation, and may never be told one.
            case 6 -> manager.equals("standalone") && !isDynamic ? "killMaster: true, replace: 9s" : "failTask: random";
            case 7 -> oneOf("cancelJob: j0", "cancelGroup: g0", "cancelStage: " + between(0, 4), "cancelAll: true");
            case 8 -> cached.isEmpty() ? "failTask: random" : "unpersist: d" + cached.get(0);
            default -> "failTask: random";
        };
    }

    private String host() {
        return "r" + random.nextInt(racks) + "h" + random.nextInt(hostsPerRack);
    }

    private void set(double odds, String key, String... values) {
        sometimes(odds, "  spark." + key + ": " + oneOf(values));
    }

    private void sometimes(double odds, String text) {
        if (chance(odds)) {
            line(text);
        }
    }

    private void line(String text) {
        yaml.append(text).append('\n');
    }

    private boolean chance(double odds) {
        return random.nextDouble() < odds;
    }

    private int between(int low, int high) {
        return low + random.nextInt(high - low + 1);
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
