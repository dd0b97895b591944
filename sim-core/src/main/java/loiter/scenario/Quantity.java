package loiter.scenario;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loiter.conf.InvalidValueException;

/** Loiter's own numbers with units, read and written exactly. Spark's settings have a stricter syntax of their own. */
public enum Quantity {
    NUMBER("a number", "2 or 1.5"),
    /** In nanoseconds. */
    DURATION("a duration", "250ms, 1.5s, 10min or 2h"),
    /** In bytes; the units are powers of 1024. */
    SIZE("a size", "512k, 128m or 1.5g"),
    /** In bytes a second; the units are powers of 1000. */
    RATE("a rate", "500MB/s or 10Gbps"),
    /** A rate that is written in bits, as that of a network is. */
    LINK_RATE("a rate", "10Gbps or 500MB/s");

    private static final int LONGEST = 400;
    private static final String PREFIXES = "kmgtp";
    private static final Pattern NUMBER_AND_UNIT =
            Pattern.compile("([-+]?(?:[0-9][0-9_]*\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)\\h*([\\p{L}/]*)");

    private final String noun;
    private final String examples;

    Quantity(String noun, String examples) {
        this.noun = noun;
        this.examples = examples;
    }

    /** What a value is, with examples, for messages. */
    public String description() {
        return noun + " such as " + examples;
    }

    /**
     * The value in the base unit.
     *
     * @throws InvalidValueException if the text is not this kind of quantity, or is ambiguous
     */
    public BigDecimal parse(String text) {
        Matcher parts = NUMBER_AND_UNIT.matcher(text.strip());
        if (text.length() > LONGEST || !parts.matches()) {
            String hint = text.contains(",") ? "; write a decimal point, and no comma between thousands" : "";
            throw new InvalidValueException("expected " + description() + ", not '" + text + "'" + hint);
        }
        BigDecimal number = new BigDecimal(parts.group(1).replace("_", ""));
        String unit = parts.group(2);
        if (unit.isEmpty()) {
            if (this != NUMBER && number.signum() != 0) {
                throw new InvalidValueException("'" + text + "' needs a unit: expected " + description());
            }
            return number;
        }
        double factor = factor(unit);
        if (factor == 0) {
            throw new InvalidValueException("expected " + description() + ", not '" + text + "'"
                    + (this == NUMBER ? "" : ": '" + unit + "' is not one of its units"));
        }
        return number.multiply(factor % 1 == 0 ? BigDecimal.valueOf((long) factor) : new BigDecimal(factor));
    }

    /** Whether a number that was read is whole beyond doubt: 1.000 is a thousand in much of the world. */
    public static boolean isPlainlyWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0 && number.scale() != 3;
    }

    /** Text in the largest unit that keeps it short, which {@link #parse} reads back to the same value. */
    public String format(BigDecimal value) {
        if (value.signum() == 0) {
            return this == DURATION ? "0s" : "0";
        }
        List<String> units =
                switch (this) {
                    case NUMBER -> List.of("");
                    case DURATION -> List.of("h", "min", "s", "ms");
                    case SIZE -> List.of("t", "g", "m", "k", "b");
                    case RATE -> List.of("GB/s", "MB/s", "kB/s", "B/s");
                    case LINK_RATE -> List.of("Gbps", "Mbps", "bps");
                };
        long whole = value.longValue();
        if (value.compareTo(BigDecimal.valueOf(whole)) == 0) {
            for (String unit : units) {
                long factor = (long) factor(unit);
                if (factor > 0 && whole % factor == 0) {
                    return whole / factor + unit;
                }
            }
        }
        String smallest = units.get(units.size() - 1);
        return value.divide(new BigDecimal(factor(smallest)))
                        .stripTrailingZeros()
                        .toPlainString()
                + smallest;
    }

    /** The same, with as few digits as tell the value from its neighbours. They are the same on every JDK. */
    public String format(double value) {
        if (value == (double) (long) value) {
            return format(BigDecimal.valueOf((long) value));
        }
        BigDecimal exact = new BigDecimal(value);
        // Rounding to 15 digits gives back any shorter decimal, and 17 are always enough.
        for (int digits = 15; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits));
            if (rounded.doubleValue() == value) {
                return format(rounded);
            }
        }
    }

    /** The base units in a unit, which a double holds exactly, or 0 if there is no such unit. */
    private double factor(String unit) {
        return switch (this) {
            case NUMBER -> unit.isEmpty() ? 1 : 0;
            case DURATION -> nanos(unit.toLowerCase(Locale.ROOT));
            case SIZE -> bytes(unit.toLowerCase(Locale.ROOT));
            case RATE, LINK_RATE -> bytesPerSecond(unit);
        };
    }

    private static double nanos(String unit) {
        return switch (unit) {
            case "ns" -> 1;
            case "us", "µs", "μs" -> 1e3;
            case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1e6;
            case "s", "sec", "secs", "second", "seconds" -> 1e9;
            case "m", "min", "mins", "minute", "minutes" -> 60e9;
            case "h", "hr", "hrs", "hour", "hours" -> 3600e9;
            case "d", "day", "days" -> 86_400e9;
            default -> 0;
        };
    }

    private static double bytes(String unit) {
        int power = PREFIXES.indexOf(unit.charAt(0)) + 1;
        return switch (power == 0 ? unit : unit.substring(1)) {
            case "", "b", "byte", "bytes" -> (double) (1L << (10 * power));
            case "i", "ib" -> power == 0 ? 0 : (double) (1L << (10 * power));
            default -> 0;
        };
    }

    private static double bytesPerSecond(String unit) {
        int power = PREFIXES.indexOf(Character.toLowerCase(unit.charAt(0))) + 1;
        boolean binary = power > 0 && unit.regionMatches(true, 1, "i", 0, 1);
        String rest = unit.substring(power == 0 ? 0 : binary ? 2 : 1).replace("/sec", "/s");
        // Only a capital prefix shows that a small b was typed on purpose.
        boolean caseIsMeant = Character.isUpperCase(unit.charAt(0));
        double bytes =
                switch (rest) {
                    case "B/s", "B/S", "Bps" -> 1;
                    case "bps", "bit/s", "bits/s", "bit" -> 1.0 / Byte.SIZE;
                    case "b/s", "BPS" -> {
                        if (!caseIsMeant || rest.equals("BPS")) {
                            throw new InvalidValueException("'" + unit
                                    + "' could be bits or bytes; write bytes as in 500MB/s, or bits as in 10Gbps");
                        }
                        yield 1.0 / Byte.SIZE;
                    }
                    default -> 0;
                };
        return bytes * StrictMath.pow(binary ? 1024 : 1000, power);
    }
}
