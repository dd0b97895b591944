package loiter.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import loiter.scenario.InputException;
import org.junit.jupiter.api.Test;

class AxisTest {
    private static List<String> values(String text) {
        return Axis.parse(text).points().stream()
                .map(point -> String.join("|", point))
                .toList();
    }

    @Test
    void valuesKeepTheirSpelling() {
        assertThat(values("spark.locality.wait=0, 1000ms ,3S")).containsExactly("0", "1000ms", "3S");
        assertThat(values("file=file:///a,../b")).containsExactly("file:///a", "../b");
    }

    @Test
    void keysCanChangeTogether() {
        assertThat(Axis.parse("a:b=1:8,2:4").keys()).containsExactly("a", "b");
        assertThat(values("a:b=1:8,2:4")).containsExactly("1|8", "2|4");
    }

    @Test
    void bracketsKeepAValueWhole() {
        assertThat(values("a:b={uniform: [1s, 3s]}:1,2s:2")).containsExactly("{uniform: [1s, 3s]}|1", "2s|2");
    }

    @Test
    void aRangeBecomesRoundValues() {
        assertThat(values("k=2..5")).containsExactly("2", "3", "4", "5");
        assertThat(values("k=4..64")).containsExactly("4", "6", "8", "10", "15", "20", "30", "40", "60", "64");
        assertThat(values("k=0.5..0.6")).hasSize(11).startsWith("0.5", "0.51").endsWith("0.6");
        assertThat(values("k=500ms..3s")).containsExactly("500ms", "600ms", "800ms", "1s", "1500ms", "2s", "3s");
        assertThat(values("k=0..10s")).startsWith("0s", "100ms").endsWith("8s", "10s");
        assertThat(values("k=2g..4g,16g")).containsExactly("2g", "3g", "4g", "16g");
    }

    @Test
    void mistakesNameTheirCause() {
        List<List<String>> mistakes = List.of(
                List.of("wait", "KEY=VALUE"),
                List.of("k=1,", "empty"),
                List.of("k=1,1", "twice"),
                List.of("a:b=1:2,3", "2 values"),
                List.of("k=5..2", "lower value"),
                List.of("k=512m..2g", "same unit"));
        for (List<String> mistake : mistakes) {
            assertThatThrownBy(() -> Axis.parse(mistake.get(0)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(mistake.get(1));
        }
    }
}
