package loiter.conf;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How Spark reads one kind of value. It is stricter than Loiter is about its own values. */
interface Syntax<T> {
    Pattern WHOLE_WITH_UNIT = Pattern.compile("(-?[0-9]{1,18})([a-z]*)");
    Pattern DECIMAL = Pattern.compile("[-+]?([0-9]{1,30}(\\.[0-9]{0,30})?|\\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?");

    /** Reads trimmed text, or throws {@link InvalidValueException}. */
    T parse(String text, SparkVersion version);

    /** Text that reads as the value. */
    default String spell(T value) {
        return value instanceof Double real
                ? BigDecimal.valueOf(real).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }

    private static InvalidValueException expected(String what, String text) {
        return new InvalidValueException("expected " + what + ", not '" + text + "'");
    }

    /** Any text. */
    record Text() implements Syntax<String> {
        @Override
        public String parse(String text, SparkVersion version) {
            return text;
        }
    }

    /** True or false. */
    record Flag() implements Syntax<Boolean> {
        @Override
        public Boolean parse(String text, SparkVersion version) {
            if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
                throw expected("true or false", text);
            }
            return text.equalsIgnoreCase("true");
        }
    }

    /** A constant of an enum, in any letter case. */
    record OneOf<E extends Enum<E>>(List<E> constants) implements Syntax<E> {
        @Override
        public E parse(String text, SparkVersion version) {
            for (E constant : constants) {
                if (constant.name().equalsIgnoreCase(text)) {
                    return constant;
                }
            }
            throw expected("one of " + constants, text);
        }
    }

    /** An integer of 32 bits. */
    record Whole(int min) implements Syntax<Integer> {
        @Override
        public Integer parse(String text, SparkVersion version) {
            int value;
            try {
                value = Integer.parseInt(text);
            } catch (NumberFormatException e) {
                throw expected("a whole number up to " + Integer.MAX_VALUE, text);
            }
            if (value < min) {
                throw expected("at least " + min, text);
            }
            return value;
        }
    }

    /** A count of some unit, for which Spark takes no suffix. */
    record Bare(long unit) implements Syntax<Long> {
        @Override
        public Long parse(String text, SparkVersion version) {
            return new Whole(1).parse(text, version) * unit;
        }

        @Override
        public String spell(Long value) {
            return Long.toString(value / unit);
        }
    }

    /** A number within bounds, which {@code range} puts into words. */
    record Real(double min, double max, String range) implements Syntax<Double> {
        @Override
        public Double parse(String text, SparkVersion version) {
            double value = DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
            if (!(value >= min && value <= max)) {
                throw expected("a number " + range, text);
            }
            return value;
        }
    }

    /** The cores of a task: whole until Spark 4.3, and kept to nine decimals since. The lower bound is Loiter's own. */
    record Cpus() implements Syntax<Double> {
        @Override
        public Double parse(String text, SparkVersion version) {
            if (!version.isAtLeast(4, 3)) {
                return (double) new Whole(1).parse(text, version);
            }
            double cpus = new Real(0.001, Integer.MAX_VALUE, "of at least 0.001").parse(text, version);
            return BigDecimal.valueOf(cpus).setScale(9, RoundingMode.HALF_UP).doubleValue();
        }
    }

    /** A time, truncated to the unit of a bare number and then given in milliseconds. */
    record Duration(TimeUnit bare, long minMillis) implements Syntax<Long> {
        @Override
        public Long parse(String text, SparkVersion version) {
            Matcher parts = WHOLE_WITH_UNIT.matcher(text.toLowerCase(Locale.ROOT));
            TimeUnit unit = parts.matches() ? unit(parts.group(2)) : null;
            if (unit == null) {
                throw expected(
                        "a whole number and a unit (us, ms, s, m, min, h or d) with no space, as Spark does"
                                + wholeSpelling(text),
                        text);
            }
            long millis = bare.toMillis(bare.convert(Long.parseLong(parts.group(1)), unit));
            if (millis < minMillis) {
                throw expected("at least " + Math.max(minMillis, 0) + "ms", text);
            }
            return millis;
        }

        @Override
        public String spell(Long millis) {
            return millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms";
        }

        private @Nullable TimeUnit unit(String suffix) {
            return switch (suffix) {
                case "" -> bare;
                case "us" -> TimeUnit.MICROSECONDS;
                case "ms" -> TimeUnit.MILLISECONDS;
                case "s" -> TimeUnit.SECONDS;
                case "m", "min" -> TimeUnit.MINUTES;
                case "h" -> TimeUnit.HOURS;
                case "d" -> TimeUnit.DAYS;
                default -> null;
            };
        }

        /** How to write {@code 1.5s} so that Spark accepts it. */
        private String wholeSpelling(String text) {
            Matcher parts =
                    Pattern.compile("([0-9]{0,9}\\.?[0-9]{1,9}) *([a-z]+)").matcher(text);
            TimeUnit unit = parts.matches() ? unit(parts.group(2)) : null;
            return unit == null
                    ? ""
                    : ", such as " + Math.round(Double.parseDouble(parts.group(1)) * (unit.toMicros(1) / 1e3)) + "ms";
        }
    }

    /** A size, truncated to the unit of a bare number and then given in bytes. */
    record Size(long bare, long minBytes) implements Syntax<Long> {
        @Override
        public Long parse(String text, SparkVersion version) {
            Matcher parts = WHOLE_WITH_UNIT.matcher(text.toLowerCase(Locale.ROOT));
            long unit = parts.matches() ? unit(parts.group(2), version) : 0;
            if (unit == 0 || text.startsWith("-") || Long.parseLong(parts.group(1)) > Long.MAX_VALUE / unit) {
                throw expected("a whole number and a unit (b, k, m, g, t or p) with no space, as Spark does", text);
            }
            long bytes = Long.parseLong(parts.group(1)) * unit / bare * bare;
            if (bytes < minBytes) {
                throw expected("at least " + (minBytes >> 20) + "m", text);
            }
            return bytes;
        }

        @Override
        public String spell(Long bytes) {
            int power = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, 5);
            return (bytes >> (10 * power)) + "bkmgtp".substring(power, power + 1);
        }

        /** The bytes in a unit, or 0 if Spark has no such unit. */
        private long unit(String suffix, SparkVersion version) {
            if (suffix.isEmpty() || suffix.equals("b")) {
                return suffix.isEmpty() ? bare : 1;
            }
            int power = "kmgtp".indexOf(suffix.charAt(0)) + 1;
            boolean known =
                    switch (suffix.substring(1)) {
                        case "", "b" -> true;
                        case "i", "ib" -> version.isAtLeast(4, 0);
                        default -> false;
                    };
            return power > 0 && known ? 1L << (10 * power) : 0;
        }
    }

    /** A value that may be left unset. */
    record Maybe<T>(Syntax<T> present) implements Syntax<Optional<T>> {
        @Override
        public Optional<T> parse(String text, SparkVersion version) {
            return Optional.of(present.parse(text, version));
        }

        @Override
        public String spell(Optional<T> value) {
            return value.map(present::spell).orElse("");
        }
    }
}
