package loiter.spark.reference;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A scenario drawn from a seed: its cluster, lineage, jobs, settings and faults. Each feature is in some of them. */
final class RandomCase {
    private final SplittableRandom random;

    /** Some cases put all times on a coarse grid, so that many things happen at once. */
    private final int grain;

    private final List<String> hosts = new ArrayList<>();
    private final List<String> executors = new ArrayList<>();
    private final List<Integer> partitions = new ArrayList<>();
    private final List<Integer> reduceSides = new ArrayList<>();
    private final List<Integer> cached = new ArrayList<>();
    private final List<String> jobs = new ArrayList<>();
    private final StringBuilder yaml = new StringBuilder();

    private RandomCase(long seed) {
        random = new SplittableRandom(seed);
        grain = chance(20) ? 250 : 1;
    }

    static String yaml(long seed) {
        RandomCase drawn = new RandomCase(seed);
        boolean isPhysical = drawn.chance(25);
        drawn.cluster();
        drawn.lineage();
        drawn.jobs();
        drawn.settings();
        drawn.events();
        drawn.line(
                "model: {offerOrder: fixed, %s}",
                isPhysical ? "overhead: 5ms" : "overhead: 0ms, slowdown: {RACK_LOCAL: 2, ANY: 3}");
        return drawn.yaml.toString();
    }

    private void cluster() {
        line("cluster:\n  manager: %s\n  hosts:", pick("yarn", "yarn", "yarn", "standalone"));
        int racks = between(1, 3);
        for (int i = 0, count = chance(10) ? between(15, 40) : between(2, 7); i < count; i++) {
            hosts.add("h" + i);
            String rack = chance(10) ? "" : ", rack: r" + between(1, racks);
            line("    - {name: h%d, cores: 4, slowness: %d%s}", i, chance(15) ? between(3, 9) : 1, rack);
        }
        line("  executors:");
        for (int i = 0, count = between(2, hosts.size() + 4); i < count; i++) {
            executors.add("e" + i);
            String at = i > 0 && chance(25) ? time(20_000) : "0";
            line("    - {id: e%d, host: %s, cores: %d, at: %s}", i, pick(hosts), between(2, 4), at);
        }
    }

    private void lineage() {
        line("datasets:");
        int datasets = between(1, 3);
        for (int i = 0; i < datasets; i++) {
            List<String> holders = hosts.subList(0, between(1, hosts.size()));
            partitions.add(between(1, 30));
            line("  d%d: {blockSize: 16m, blocks: %s}", i, several(partitions.get(i), () -> block(holders)));
        }
        line("rdds:");
        for (int i = 0, count = datasets + between(0, 7); i < count; i++) {
            String shape = i < datasets ? "read: d" + i : shape(i);
            boolean caches = chance(25);
            if (caches) {
                cached.add(i);
            }
            String compute = several(partitions.get(i), () -> time(chance(8) ? 20_000 : 2500));
            String size = chance(25) ? ", size: {choice: [0, 1k, 3m, 40m]}" : "";
            line("  x%d: {%s, cache: %s, compute: %s%s}", i, shape, caches, compute, size);
        }
    }

    private String block(List<String> holders) {
        return chance(8)
                ? "[]"
                : Stream.generate(() -> pick(holders))
                        .limit(between(1, 3))
                        .distinct()
                        .toList()
                        .toString();
    }

    private String shape(int rdd) {
        int parent = between(0, rdd - 1);
        int other = between(0, rdd - 1);
        int kind = between(0, 9);
        if (kind <= 2) {
            partitions.add(partitions.get(parent));
            boolean zips = other != parent && partitions.get(other).equals(partitions.get(parent));
            return "narrow: [x" + parent + (zips ? ", x" + other + "]" : kind == 0 ? "], shuffle: x" + other : "]");
        }
        if (kind == 3 && other != parent) {
            partitions.add(partitions.get(parent) + partitions.get(other));
            return "union: [x" + parent + ", x" + other + "]";
        }
        partitions.add(between(1, 16));
        String count = "partitions: " + partitions.get(rdd);
        if (kind == 4) {
            return count + (chance(50) ? ", prefer: hash" : "");
        }
        if (kind <= 6) {
            return count + ", shuffle: [x" + parent + ", x" + other + "]";
        }
        reduceSides.add(rdd);
        return count + ", shuffle: x" + parent;
    }

    private void jobs() {
        line("jobs:");
        boolean areInSequence = chance(25); // Spark crashes on a map-stage job whose stage another job holds
        for (int i = 0, count = between(1, 7); i < count; i++) {
            int rdd = Math.max(between(0, partitions.size() - 1), between(0, partitions.size() - 1));
            String kind = "";
            if (areInSequence && !reduceSides.isEmpty() && chance(50)) {
                rdd = pick(reduceSides);
                kind = ", mapStage: true";
            } else if (chance(10)) {
                kind = ", partitions: [" + between(0, partitions.get(rdd) - 1) + "]";
            } else if (chance(15)) {
                kind = ", count: " + between(2, 4) + ", every: " + time(3000);
            }
            String when = i > 0 && chance(35) ? "after: " + pick(jobs) : "at: " + time(12_000);
            when = areInSequence && i > 0 ? "after: j" + (i - 1) : when;
            String pool = chance(70) ? ", pool: p" + between(0, 2) : "";
            line("  - {name: j%d, rdd: x%d, group: g%d, %s%s%s}", i, rdd, between(0, 2), when, pool, kind);
            jobs.add("j" + i);
        }
        if (chance(40)) {
            line("pools:");
            for (int i = 0; i < 2; i++) {
                line(
                        "  p%d: {mode: %s, weight: %d, minShare: %d}",
                        i, pick("FIFO", "FAIR"), between(1, 4), between(0, 5));
            }
        }
    }

    private void settings() {
        line("spark:");
        setting(50, "scheduler.mode", "FAIR");
        setting(70, "locality.wait", chance(15) ? "0" : time(5000));
        setting(20, "locality.wait." + pick("process", "node", "rack"), time(4000));
        setting(20, "locality.wait.legacyResetOnTaskLaunch", "true");
        setting(15, "task.cpus", pick("2", "0.5"));
        setting(15, "scheduler.revive.interval", pick("300ms", "2s"));
        setting(15, "shuffle.reduceLocality.enabled", "false");
        setting(40, "shuffle.service.enabled", "true");
        setting(25, "stage.maxConsecutiveAttempts", pick("1", "2"));
        if (setting(35, "speculation", "true")) {
            setting(85, "speculation.quantile", pick("0.2", "0.5", "0.75"));
            setting(85, "speculation.multiplier", pick("1.1", "1.5"));
        }
        if (setting(20, "excludeOnFailure.enabled", "true")) {
            setting(50, "excludeOnFailure.timeout", pick("3s", "15s"));
            setting(50, "excludeOnFailure.application.maxFailedTasksPerExecutor", "1");
            setting(50, "excludeOnFailure.application.fetchFailure.enabled", "true");
            setting(50, "scheduler.excludeOnFailure.unschedulableTaskSetTimeout", "5s");
        } else {
            setting(25, "task.maxFailures", pick("1", "2"));
        }
    }

    private boolean setting(int percent, String key, String value) {
        boolean isSet = chance(percent);
        if (isSet) {
            line("  spark.%s: %s", key, value);
        }
        return isSet;
    }

    private void events() {
        line("events:");
        for (int i = 0, count = chance(30) ? 0 : between(1, 10); i < count; i++) {
            String action =
                    switch (between(0, 13)) {
                        case 0, 1 -> "killExecutor: " + pick(executors.subList(1, executors.size()));
                        case 2 -> "killHost: " + pick(hosts);
                        case 3 -> "killHost: " + pick(hosts) + ", notice: " + time(4000);
                        case 4 ->
                            pick(
                                    "cancelJob: " + pick(jobs),
                                    "cancelGroup: g" + between(0, 2),
                                    "cancelStage: " + between(0, 8));
                        case 5 -> cached.isEmpty() ? "failTask: random" : "unpersist: x" + pick(cached);
                        default -> "failTask: {executor: " + pick(executors) + "}";
                    };
            line("  - {at: %s, %s}", time(30_000), action);
        }
    }

    private String several(int count, Supplier<String> item) {
        return Stream.generate(item).limit(count).toList().toString();
    }

    private String time(int maxMillis) {
        return random.nextInt(maxMillis) / grain * grain + "ms";
    }

    private int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private String pick(String... items) {
        return pick(List.of(items));
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    @FormatMethod
    private void line(String format, Object... values) {
        yaml.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
