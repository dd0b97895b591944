package loiter.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TerminalTest {
    private static String shown(boolean interactive, Map<String, String> environment, Consumer<Terminal> use) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        use.accept(new Terminal(bytes, interactive, environment));
        return bytes.toString(UTF_8);
    }

    @Test
    void coloursOnlyOnATerminalThatWantsIt() {
        Consumer<Terminal> bold = terminal -> terminal.line(Style.BOLD.of("a"));
        assertThat(shown(true, Map.of(), bold)).isEqualTo("\033[1ma\033[0m\n");
        assertThat(shown(true, Map.of("NO_COLOR", ""), bold)).contains("\033");
        assertThat(shown(true, Map.of("NO_COLOR", "1"), bold)).isEqualTo("a\n");
        assertThat(shown(true, Map.of("TERM", "dumb"), bold)).isEqualTo("a\n");
        assertThat(shown(false, Map.of(), bold)).isEqualTo("a\n");
    }

    @Test
    void alignsWideCombiningAndControlCharacters() {
        TextTable table = new TextTable(1, List.of("name", "n"));
        table.add(List.of("日本語", "1"));
        table.add(List.of("e\u0301", "10"));
        table.add(List.of("\n", "100"));
        assertThat(shown(false, Map.of(), terminal -> terminal.table(table)).lines())
                .containsExactly("name      n", "日本語    1", "e\u0301        10", "\\u000a  100");
    }

    @Test
    void wrapsAFieldUnderItself() {
        String words = "word ".repeat(17).strip();
        assertThat(shown(false, Map.of(), terminal -> terminal.field("Label", words + " more"))
                        .lines())
                .containsExactly("Label       " + words, "            more");
    }

    @Test
    void countsRunsOnlyOnATerminal() {
        Consumer<Terminal> count = terminal -> {
            try (RunCounter counter = new RunCounter(terminal)) {
                counter.show(3, 4);
            }
        };
        assertThat(shown(true, Map.of(), count)).contains("3/4").endsWith("\033[K\r");
        assertThat(shown(false, Map.of(), count)).isEmpty();
    }
}
