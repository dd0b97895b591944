package loiter.eventlog.infer;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import loiter.conf.Pool;
import loiter.eventlog.read.LoggedJob;
import loiter.eventlog.read.LoggedStage;
import org.jspecify.annotations.Nullable;

/** What the scenario calls a log's jobs, groups and pools. Their own names may hold SQL or a user's name. */
final class Names {
    private final Map<String, String> pools = new HashMap<>();
    private final Map<String, String> groups = new HashMap<>();

    Names(List<LoggedJob> jobs, boolean keepsPools) {
        Set<String> sorted = new TreeSet<>();
        for (LoggedJob job : jobs) {
            if (job.pool() != null) {
                sorted.add(job.pool());
            }
            if (job.group() != null) {
                groups.putIfAbsent(job.group(), "group-" + (groups.size() + 1));
            }
        }
        // The fair scheduler breaks ties by name, so the new names sort as the old did, also around "default".
        String number = "-%0" + Integer.toString(sorted.size()).length() + "d";
        for (String pool : sorted) {
            int side = pool.compareTo(Pool.DEFAULT_NAME);
            String hidden = String.format(Locale.ROOT, (side < 0 ? "custom" : "pool") + number, pools.size() + 1);
            pools.put(pool, keepsPools || side == 0 ? pool : hidden);
        }
    }

    static String of(LoggedJob job) {
        return "job-" + job.id();
    }

    static String of(LoggedStage stage) {
        return "stage-" + stage.id();
    }

    @Nullable
    String pool(LoggedJob job) {
        return pools.get(job.pool());
    }

    @Nullable
    String group(LoggedJob job) {
        return groups.get(job.group());
    }
}
