package loiter.policy;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A policy threw, broke a rule, or never launched. The message names it. */
public final class PolicyException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PolicyException(String policy, String fault, @Nullable Throwable cause) {
        super("policy " + policy + " " + fault + (cause == null ? "" : ": " + cause + lineOf(cause)), cause);
    }

    /** The innermost line that is neither Java's nor the simulator's, since users are shown no stack trace. */
    private static String lineOf(Throwable cause) {
        return Arrays.stream(cause.getStackTrace())
                .filter(frame -> frame.getModuleName() == null
                        && !frame.getClassName().matches("loiter\\.(?!policy\\.builtin).*|it\\.unimi\\..*"))
                .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                .findFirst()
                .orElse("");
    }
}
