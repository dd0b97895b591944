package loiter.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvTest {
    private static String cell(String text) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Csv csv = new Csv(out, List.of("n", "text"))) {
            csv.row().number(1).text(text).end();
        }
        String table = out.toString(UTF_8);
        assertThat(table).startsWith("n,text\n1,").endsWith("\n");
        return table.substring("n,text\n1,".length(), table.length() - 1);
    }

    @Test
    void formulasStayText() {
        for (String formula : List.of("=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "-1e1+A1")) {
            assertThat(cell(formula).replace("\"", "")).isEqualTo("'" + formula);
        }
    }

    @Test
    void valuesStayAsTyped() {
        for (String value :
                List.of("-1", "-1s", "+0.5", "3s", "", "a-b", "夜間バッチ", "a-name-that-is-longer-than-most-names-are")) {
            assertThat(cell(value)).isEqualTo(value);
        }
    }

    @Test
    void separatorsAreQuoted() {
        assertThat(cell("a,b")).isEqualTo("\"a,b\"");
        assertThat(cell("say \"hi\"")).isEqualTo("\"say \"\"hi\"\"\"");
        assertThat(cell("two\nlines")).isEqualTo("\"two\nlines\"");
        assertThat(cell("two\rlines")).isEqualTo("\"two\rlines\"");
    }
}
