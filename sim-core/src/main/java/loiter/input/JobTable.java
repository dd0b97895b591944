package loiter.input;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loiter.conf.InvalidValueException;
import loiter.engine.Time;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import loiter.scenario.Quantity;
import loiter.scenario.format.ScenarioTree.TraceRow;
import loiter.scenario.yaml.Place;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** A table of jobs in the layout of SWIM, the Statistical Workload Injector for MapReduce. */
final class JobTable {
    private static final List<String> COLUMNS =
            List.of("name", "submit seconds", "gap seconds", "input bytes", "shuffle bytes", "output bytes");
    private static final int SUBMIT = 1;
    private static final int INPUT = 3;
    private static final int SHUFFLE = 4;

    private JobTable() {}

    static List<TraceRow> read(Path file) {
        List<String> lines = TextFile.lines(file);
        List<TraceRow> rows = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        ObjectReader splitter = null;
        for (int i = 0; i < lines.size() && problems.size() < Limits.PROBLEMS; i++) {
            String line = lines.get(i).strip();
            if (line.startsWith("#") || line.chars().allMatch(c -> c == ',' || c == ';')) {
                continue;
            }
            boolean isFirst = splitter == null;
            splitter = splitter == null ? splitterFor(line) : splitter;
            Place place = new Place(file.toString(), i + 1);
            try {
                List<String> cells = new ArrayList<>(Arrays.asList(splitter.<String[]>readValue(line)));
                if (!line.contains("\t") && !line.contains(",") && !line.contains(";")) {
                    cells.removeIf(String::isEmpty);
                }
                if (!isFirst || !isHeader(cells)) {
                    rows.add(row(place, cells));
                }
            } catch (InvalidValueException e) {
                problems.add(place.problem("", e.reason()));
            } catch (JacksonException e) {
                problems.add(place.problem("", "a quote is misplaced or not closed"));
            }
        }
        if (rows.isEmpty() && problems.isEmpty()) {
            problems.add(new Problem(file.toString(), "the table is empty"));
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return rows;
    }

    /** SWIM writes tabs, and a spreadsheet saves semicolons or commas. */
    private static ObjectReader splitterFor(String firstLine) {
        char separator = (char) "\t;,"
                .chars()
                .filter(c -> firstLine.indexOf(c) >= 0)
                .findFirst()
                .orElse(' ');
        return new CsvMapper()
                .readerFor(String[].class)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                .with(CsvReadFeature.TRIM_SPACES);
    }

    private static boolean isHeader(List<String> cells) {
        return cells.size() > SHUFFLE && cells.stream().skip(1).noneMatch(cell -> cell.matches("[-+.0-9].*"));
    }

    private static TraceRow row(Place place, List<String> cells) {
        if (cells.size() < COLUMNS.size() || cells.get(0).isEmpty()) {
            throw new InvalidValueException(
                    "expected the " + COLUMNS.size() + " columns " + String.join(", ", COLUMNS));
        }
        if (cells.stream().skip(COLUMNS.size()).anyMatch(cell -> cell.matches("[0-9]+"))) {
            throw new InvalidValueException(
                    "has more than " + COLUMNS.size() + " numbers; is there a separator inside one?");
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
            if (value.stripTrailingZeros().scale() > 0 && unit == 1) {
                throw new InvalidValueException("expected a whole number, not '" + cells.get(column) + "'");
            }
            return value.longValue();
        } catch (InvalidValueException e) {
            throw new InvalidValueException(COLUMNS.get(column) + ": " + e.reason());
        }
    }
}
