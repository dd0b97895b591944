package loiter.conf;

/** Text that is not a value of the kind that was asked for. The message tells a user what to write instead. */
public final class InvalidValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public InvalidValueException(String message) {
        super(message);
    }
}
