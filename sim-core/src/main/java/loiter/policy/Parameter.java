package loiter.policy;

import java.math.BigDecimal;

/**
 * A value of type {@code T} that users may give a policy, as in {@code --set policy.maxSkips=10}.
 *
 * @param byDefault the default, as a user would type it
 */
@SuppressWarnings("UnusedTypeParameter") // it gives Settings.get its type
public record Parameter<T>(String name, Kind kind, String byDefault) {
    /** What a user has to type. */
    public enum Kind {
        COUNT,
        NUMBER,
        DURATION,
        FLAG
    }

    /** A whole number from 0. */
    public static Parameter<Integer> count(String name, int byDefault) {
        return new Parameter<>(name, Kind.COUNT, Integer.toString(byDefault));
    }

    public static Parameter<Double> number(String name, double byDefault) {
        return new Parameter<>(
                name,
                Kind.NUMBER,
                BigDecimal.valueOf(byDefault).stripTrailingZeros().toPlainString());
    }

    /** It is typed with a unit, as in {@code 1.5s}, and read as whole milliseconds from 0. */
    public static Parameter<Long> duration(String name, String byDefault) {
        return new Parameter<>(name, Kind.DURATION, byDefault);
    }

    public static Parameter<Boolean> flag(String name, boolean byDefault) {
        return new Parameter<>(name, Kind.FLAG, Boolean.toString(byDefault));
    }
}
