package loiter.input;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import loiter.conf.InvalidValueException;
import loiter.engine.Time;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import loiter.scenario.Quantity;
import loiter.scenario.format.ScenarioTree.TraceRow;
import loiter.scenario.yaml.Place;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** A table of jobs in the layout of SWIM, the Statistical Workload Injector for MapReduce. */
final class SwimTable {
    private static final List<String> COLUMNS =
            List.of("name", "submit seconds", "gap seconds", "input bytes", "shuffle bytes", "output bytes");
    static final int SUBMIT = 1;
    static final int INPUT = 3;
    static final int SHUFFLE = 4;

    private static final Pattern NUMERIC = Pattern.compile("[-+.]?[0-9].*");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?|sum:?");

    private final char separator;
    private final ObjectReader splitter;
    private final List<TraceRow> rows = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();

    private SwimTable(char separator) {
        this.separator = separator;
        this.splitter = new CsvMapper()
                .readerFor(String[].class)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                .with(CsvReadFeature.TRIM_SPACES);
    }

    static List<TraceRow> read(Path file) {
        List<String> lines = TextFile.lines(file);
        SwimTable table = new SwimTable(separator(lines));
        for (int i = 0; i < lines.size() && table.problems.size() < Limits.PROBLEMS; i++) {
            table.add(lines.get(i), new Place(file.toString(), i + 1));
        }
        if (table.rows.isEmpty() && table.problems.isEmpty()) {
            table.problems.add(new Problem(file.toString(), "the table has no jobs; " + expectedColumns()));
        }
        if (!table.problems.isEmpty()) {
            throw new InputException(table.problems);
        }
        return table.rows;
    }

    /** SWIM writes tabs, and a spreadsheet saves semicolons or commas. */
    private static char separator(List<String> lines) {
        // If none gives enough columns, any that is there lets the message say so.
        for (int least : new int[] {COLUMNS.size() - 1, 1}) {
            for (char candidate : new char[] {'\t', ';', ',', ' '}) {
                if (lines.stream()
                        .anyMatch(
                                line -> !line.startsWith("#") && StringUtils.countMatches(line, candidate) >= least)) {
                    return candidate;
                }
            }
        }
        return ' ';
    }

    private void add(String line, Place place) {
        if (line.isBlank() || line.stripLeading().startsWith("#")) {
            return;
        }
        try {
            List<String> cells = List.of(splitter.<String[]>readValue(line));
            List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
            boolean isHeading = rows.isEmpty() && filled.stream().skip(1).noneMatch(NUMERIC.asMatchPredicate());
            if (!filled.isEmpty() && !isHeading) {
                rows.add(row(place, separator == ' ' || filled.size() == COLUMNS.size() ? filled : cells));
            } else if (filled.size() == COLUMNS.size() || (separator != ' ' && filled.size() > COLUMNS.size())) {
                SwimHeading.check(filled);
            }
        } catch (InvalidValueException e) {
            problems.add(place.problem("", e.reason()));
        } catch (JacksonException e) {
            problems.add(place.problem("", "a quote is misplaced or not closed"));
        }
    }

    static String expectedColumns() {
        return "expected the " + COLUMNS.size() + " columns " + String.join(", ", COLUMNS);
    }

    private static TraceRow row(Place place, List<String> cells) {
        if (cells.size() < COLUMNS.size()) {
            throw new InvalidValueException(expectedColumns());
        }
        if (cells.get(0).isEmpty()) {
            throw new InvalidValueException("the job has no name");
        }
        if (TOTAL.matcher(cells.get(0)).matches()) {
            throw new InvalidValueException(
                    "'" + cells.get(0) + "' looks like a row of sums; remove it, or rename the job");
        }
        if (cells.stream().skip(COLUMNS.size()).anyMatch(NUMERIC.asMatchPredicate())) {
            throw new InvalidValueException("has too many numbers; " + expectedColumns());
        }
        return new TraceRow(
                place,
                cells.get(0),
                number(cells, SUBMIT, Time.SECOND, Limits.DURATION),
                number(cells, INPUT, 1, Limits.BYTES),
                number(cells, SHUFFLE, 1, Limits.BYTES));
    }

    private static long number(List<String> cells, int column, long unit, long max) {
        try {
            BigDecimal value = Quantity.NUMBER.parse(cells.get(column)).multiply(BigDecimal.valueOf(unit));
            if (value.signum() < 0 || value.compareTo(BigDecimal.valueOf(max)) > 0) {
                throw new InvalidValueException("must be from 0 to the limit of " + max / unit);
            }
            if (unit == 1 && !Quantity.isPlainlyWhole(value)) {
                throw new InvalidValueException(
                        "expected a whole number, in digits alone, not '" + cells.get(column) + "'");
            }
            return value.longValue();
        } catch (InvalidValueException e) {
            throw new InvalidValueException(COLUMNS.get(column) + ": " + e.reason());
        }
    }
}
