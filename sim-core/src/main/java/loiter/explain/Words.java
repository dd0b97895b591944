package loiter.explain;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import loiter.event.JobInfo;
import loiter.event.StageInfo;
import loiter.metrics.Units;

/** Phrases that several explanations share. */
public final class Words {
    private static final int NAMED = 3;
    private static final Pattern LOGGED_STAGE = Pattern.compile("stage-\\d+");

    private Words() {}

    /** As in {@code stage 3 (counts)}. One that is named after a logged stage goes by that name, as its id differs. */
    public static String stage(StageInfo stage) {
        return isLogged(stage) ? stage.name() : "stage " + stage.id() + " (" + stage.name() + ")";
    }

    /** As in {@code stage 3}. */
    public static String shortStage(StageInfo stage) {
        return isLogged(stage) ? stage.name() : "stage " + stage.id();
    }

    private static boolean isLogged(StageInfo stage) {
        return LOGGED_STAGE.matcher(stage.name()).matches();
    }

    /** As in {@code job nightly}, or {@code job-12} for a logged one. */
    public static String job(JobInfo job) {
        return (job.name().startsWith("job-") ? "" : "job ")
                + job.name()
                + (job.copy() > 0 ? " (copy " + job.copy() + ")" : "");
    }

    static String times(long count) {
        return count == 1 ? "once" : count == 2 ? "twice" : Units.count(count, "time");
    }

    /** As in {@code h0, h1, h2 and 5 more}. */
    static String some(List<String> names) {
        return names.size() > NAMED + 1
                ? String.join(", ", names.subList(0, NAMED)) + " and " + Units.count(names.size() - NAMED) + " more"
                : Units.list(names);
    }

    static String cores(double cores) {
        String count = Units.count(cores);
        return count + (count.equals("1") ? " core" : " cores");
    }

    /** A setting's duration, with no more digits than it has. */
    static String setting(long millis) {
        return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
    }

    static String capital(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
