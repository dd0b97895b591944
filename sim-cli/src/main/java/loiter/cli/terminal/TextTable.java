package loiter.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loiter.cli.terminal.Style.Span;

/** Rows under a heading, in aligned columns: names to the left, then figures to the right. */
public final class TextTable {
    private static final String GAP = "  ";

    private record Row(Style style, List<String> cells) {}

    private final int nameColumns;
    private final List<Row> rows = new ArrayList<>();

    public TextTable(int nameColumns, List<String> heading) {
        this.nameColumns = nameColumns;
        add(Style.BOLD, heading);
    }

    public void add(List<String> cells) {
        add(Style.PLAIN, cells);
    }

    public void add(Style style, List<String> cells) {
        rows.add(new Row(style, cells));
    }

    List<Span> lines() {
        int[] widths = new int[rows.get(0).cells().size()];
        for (Row row : rows) {
            Arrays.setAll(
                    widths, i -> Math.max(widths[i], Text.width(row.cells().get(i))));
        }
        return rows.stream()
                .map(row -> row.style().of(align(row.cells(), widths)))
                .toList();
    }

    private String align(List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = cells.get(i);
            String padding = " ".repeat(widths[i] - Text.width(cell));
            line.append(i < nameColumns ? cell + padding : padding + cell).append(GAP);
        }
        return line.toString().stripTrailing();
    }
}
