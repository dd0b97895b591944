package loiter.policy;

import org.jspecify.annotations.Nullable;

/** A policy threw, broke a rule, or never launched. The message names it. */
public final class PolicyException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PolicyException(String policy, String fault, @Nullable Throwable cause) {
        super("policy " + policy + " " + fault, cause);
    }
}
