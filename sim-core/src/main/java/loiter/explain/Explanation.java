package loiter.explain;

import java.util.ArrayList;
import java.util.List;
import loiter.explain.Suspect.Remedy;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.InputException;
import org.jspecify.annotations.Nullable;

/**
 * Why a run went as it did.
 *
 * @param verdict says whether the locality wait is to blame
 * @param findings at most three, the weightiest first; none for a healthy run
 */
public record Explanation(CriticalPath criticalPath, String verdict, List<Finding> findings) {
    private static final int MOST_FINDINGS = 3;
    private static final double NOTABLE_START_UP = 0.25;

    /** Explains a run of the input that the evidence listened to. This simulates nothing: see {@link Trials}. */
    public static Explanation of(Input input, Evidence evidence, Summary summary) {
        // Where jobs arrive on their own, the makespan says little but when the last one came.
        Metric speed = evidence.isOneChain() ? Metric.MAKESPAN_MS : Metric.MEAN_JOB_MS;
        List<Finding> findings = new ArrayList<>();
        for (Suspect suspect : Suspects.of(evidence, summary)) {
            if (findings.size() < MOST_FINDINGS) {
                findings.add(suspect.offering(firstAccepted(input, suspect.remedies()), speed));
            }
        }
        return new Explanation(
                evidence.criticalPath(),
                startUp(evidence, summary) + verdict(Suspects.shareOfWait(evidence), summary),
                findings);
    }

    private static @Nullable Remedy firstAccepted(Input input, List<Remedy> remedies) {
        for (Remedy remedy : remedies) {
            if (takesEffect(input, remedy.settings())) {
                return remedy;
            }
        }
        return null;
    }

    private static boolean takesEffect(Input input, List<Setting> settings) {
        try {
            List<String> keys = settings.stream().map(Setting::key).toList();
            return input.with(settings).ineffectiveSettings().stream()
                    .noneMatch(problem -> keys.contains(problem.key()));
        } catch (InputException refused) {
            return false;
        }
    }

    /** Start-up is no fault of the run, but it can be most of the answer to why the executors were idle. */
    private static String startUp(Evidence evidence, Summary summary) {
        double held = 0;
        for (AppRun app : evidence.apps()) {
            held += app.heldBeforeJobs();
        }
        double share = held / summary.get(Metric.HELD_CORE_MS);
        return share >= NOTABLE_START_UP ? Units.share(share) + " of the core time passed before the first job. " : "";
    }

    private static String verdict(double shareOfJobTime, Summary summary) {
        double idle = summary.get(Metric.IDLE_LOCALITY_CORE_MS);
        String innocent = "The locality wait is not the cause of any delay: ";
        if (summary.get(Metric.TASKS) == 0) {
            return innocent + "no task ran.";
        } else if (summary.get(Metric.NO_PREF) == summary.get(Metric.TASKS)) {
            return innocent + "no task prefers a place.";
        } else if (idle == 0) {
            return innocent + "no task turned down a free core.";
        } else if (!summary.has(Metric.MEAN_JOB_MS)) {
            return "No job succeeded. Until they ended, the locality wait left "
                    + Units.share(idle / summary.get(Metric.HELD_CORE_MS)) + " of the core time idle.";
        }
        String cost = "Tasks wait for locality during " + Units.share(shareOfJobTime)
                + " of the job time, which leaves " + Units.share(idle / summary.get(Metric.HELD_CORE_MS))
                + " of the core time idle.";
        return Cause.LOCALITY_WAIT.isNotableAt(shareOfJobTime)
                ? cost
                : "The locality wait is not the cause of much delay: it takes " + Units.share(shareOfJobTime)
                        + " of the job time.";
    }
}
