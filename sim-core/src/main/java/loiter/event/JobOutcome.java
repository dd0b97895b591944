package loiter.event;

import java.util.Locale;

/** How a job ended. */
public enum JobOutcome {
    SUCCEEDED,
    FAILED,
    CANCELLED,
    /** It could never have finished, so the run gave it up. */
    STALLED;

    /** Its name in result files and in a sentence. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
