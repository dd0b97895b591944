package loiter.conf;

/** Text that is not a value of the kind that was asked for. The message tells a user what to write instead. */
public final class InvalidValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public InvalidValueException(String reason) {
        super(reason);
        this.reason = reason;
    }

    /** The message, which is never null. */
    public String reason() {
        return reason;
    }
}
