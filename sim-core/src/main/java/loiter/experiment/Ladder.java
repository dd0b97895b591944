package loiter.experiment;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import loiter.conf.SparkKeys;
import loiter.scenario.Quantity;

/** The round values that stand for a range such as {@code 4..64} or {@code 0..10s}. */
final class Ladder {
    private static final String BOUND = "(\\d{1,15}(?:\\.\\d{1,9})?)([A-Za-z/]*)";
    private static final Pattern RANGE = Pattern.compile(BOUND + " ?\\.\\. ?" + BOUND);
    /** Not "m", which may be minutes or mebibytes. */
    private static final Set<String> TIME_UNITS = Set.of("ms", "s", "min", "h");

    private static final int EVEN_STEPS = 10;
    private static final int[] RUNGS = {10, 15, 20, 30, 40, 60, 80};

    private Ladder() {}

    /** A value that is no range stands for itself. */
    static List<String> expand(String key, String value) {
        Matcher range = RANGE.matcher(value);
        if (!range.matches()) {
            return List.of(value);
        }
        BigDecimal low = new BigDecimal(range.group(1));
        BigDecimal high = new BigDecimal(range.group(3));
        String unit = range.group(4);
        String lowUnit = range.group(2).isEmpty() ? unit : range.group(2);
        if (TIME_UNITS.contains(lowUnit) && TIME_UNITS.contains(unit)) {
            return steps(key, millis(range.group(1) + lowUnit), millis(range.group(3) + unit)).stream()
                    .map(step -> SparkKeys.LOCALITY_WAIT.spell(step.longValue()))
                    .distinct()
                    .toList();
        } else if (!lowUnit.equals(unit)) {
            throw Axis.problem(key, "give both ends of '" + value + "' in the same unit");
        }
        return steps(key, low, high).stream()
                .map(step -> step.stripTrailingZeros().toPlainString() + unit)
                .toList();
    }

    private static BigDecimal millis(String time) {
        return Quantity.DURATION.parse(time).movePointLeft(6).stripTrailingZeros();
    }

    /** Even steps across a narrow range, and growing ones across a wide one. Whole bounds give whole values. */
    private static Set<BigDecimal> steps(String key, BigDecimal low, BigDecimal high) {
        if (low.compareTo(high) >= 0) {
            throw Axis.problem(key, "a range goes from a lower value to a higher one");
        }
        boolean whole = low.scale() <= 0 && high.scale() <= 0;
        BigDecimal width = high.subtract(low);
        List<BigDecimal> inner = new ArrayList<>();
        if (whole && width.doubleValue() <= 2 * EVEN_STEPS) {
            IntStream.range(1, width.intValue()).forEach(i -> inner.add(low.add(BigDecimal.valueOf(i))));
        } else if (high.doubleValue() <= 4 * low.doubleValue() || high.doubleValue() <= 1) {
            BigDecimal step = width.divide(BigDecimal.valueOf(EVEN_STEPS), new MathContext(1));
            IntStream.range(1, 2 * EVEN_STEPS).forEach(i -> inner.add(low.add(step.multiply(BigDecimal.valueOf(i)))));
        } else {
            BigDecimal least = low.signum() == 0 ? high.movePointLeft(2) : low;
            for (int power = -10; power < 21; power++) {
                for (int rung : RUNGS) {
                    inner.add(BigDecimal.valueOf(rung).movePointRight(power));
                }
            }
            inner.removeIf(step -> step.compareTo(least) < 0);
        }
        Set<BigDecimal> steps = new TreeSet<>(List.of(low, high));
        inner.stream()
                .filter(step -> step.compareTo(high) < 0
                        && (!whole || step.stripTrailingZeros().scale() <= 0))
                .forEach(steps::add);
        return steps;
    }
}
