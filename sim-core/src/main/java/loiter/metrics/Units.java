package loiter.metrics;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Numbers and lists as text, the same on any JDK and in any locale. For people, NaN is a dash. */
public final class Units {
    private static final String NONE = "-";
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

    private Units() {}

    /** As in {@code 850 ms}, {@code 12.3 s}, {@code 4.50 min} or {@code 2.25 h}. */
    public static String time(double millis) {
        return time(millis, " ");
    }

    /** As in {@code 12.3 core-s}. */
    public static String coreTime(double coreMillis) {
        return time(coreMillis, " core-");
    }

    private static String time(double millis, String joint) {
        double size = Math.abs(millis);
        if (!Double.isFinite(millis)) {
            return NONE;
        } else if (size < 999.5) {
            return plain(millis, size < 10 ? 1 : 0) + joint + "ms";
        } else if (size < 180_000) {
            return number(millis / 1000) + joint + "s";
        } else if (size < 180 * 60_000) {
            return number(millis / 60_000) + joint + "min";
        }
        return number(millis / 3_600_000) + joint + "h";
    }

    /** In powers of 1024, as in {@code 1.50 GiB}. */
    public static String bytes(double bytes) {
        if (!Double.isFinite(bytes)) {
            return NONE;
        }
        int unit = 0;
        double scaled = bytes;
        for (; Math.abs(scaled) >= 1023.5 && unit < BYTE_UNITS.size() - 1; unit++) {
            scaled /= 1024;
        }
        return (unit == 0 ? grouped(scaled, 0) : number(scaled)) + " " + BYTE_UNITS.get(unit);
    }

    /** A fraction as in {@code 42%}. A decimal near either end keeps "nearly all" apart from "all". */
    public static String share(double fraction) {
        double percent = Math.abs(100 * fraction);
        if (!Double.isFinite(fraction)) {
            return NONE;
        } else if (percent > 0 && percent < 0.05) {
            return fraction > 0 ? "<0.1%" : ">-0.1%";
        } else if (fraction >= 0.9995 && fraction < 1) {
            return ">99.9%";
        }
        return plain(100 * fraction, percent < 10 || (percent > 99 && percent < 100) ? 1 : 0) + "%";
    }

    /** A relative change with its sign, as in {@code +4.2%}. */
    public static String change(double fraction) {
        if (Math.abs(fraction) < 0.0005) {
            return "0%";
        }
        return Double.isFinite(fraction) ? (fraction < 0 ? "-" : "+") + share(Math.abs(fraction)) : NONE;
    }

    /** As in {@code 1.25x}. */
    public static String ratio(double ratio) {
        return Double.isFinite(ratio) ? number(ratio) + "x" : NONE;
    }

    /** As in {@code 12,000}; a small mean of counts keeps its fraction. */
    public static String count(double count) {
        if (!Double.isFinite(count)) {
            return NONE;
        }
        return Math.abs(count) < 100 ? plain(count, Math.abs(count) < 1 ? 2 : 1) : grouped(count, 0);
    }

    /** As in {@code 1 job} or {@code 1,200 jobs}. */
    public static String count(long count, String noun) {
        return grouped((double) count, 0) + " " + noun + (count == 1 ? "" : "s");
    }

    /** As in {@code a, b and c}. */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** Three significant digits, or every digit before the point. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return NONE;
        }
        int decimals = 0;
        for (double size = Math.abs(value); size > 0 && size < 99.95 && decimals < 6; size *= 10) {
            decimals++;
        }
        return grouped(value, decimals);
    }

    /** For programs: at most so many decimals, no exponent and no grouping, and nothing for NaN. */
    public static String plain(double value, int decimals) {
        if (!Double.isFinite(value)) {
            return "";
        }
        return rounded(value, decimals).stripTrailingZeros().toPlainString();
    }

    private static String grouped(double value, int decimals) {
        StringBuilder text = new StringBuilder(rounded(value, decimals).toPlainString());
        int firstDigit = text.charAt(0) == '-' ? 1 : 0;
        int point = decimals == 0 ? text.length() : text.indexOf(".");
        for (int at = point - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** Starts from the exact binary value, since JDKs differ in the shortest decimal that they print for it. */
    private static BigDecimal rounded(double value, int decimals) {
        return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_UP);
    }
}
