package loiter.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnitsTest {
    @Test
    void timesTakeTheUnitThatReadsBest() {
        assertThat(Stream.of(0.0, 2.5, 850.0, 999.6, 12_345.0, 179_000.0, 270_000.0, 4e7, -1500.0)
                        .map(Units::time))
                .containsExactly(
                        "0 ms", "2.5 ms", "850 ms", "1.00 s", "12.3 s", "179 s", "4.50 min", "11.1 h", "-1.50 s");
        assertThat(Units.coreTime(3.6e10)).isEqualTo("10,000 core-h");
    }

    @Test
    void sizesArePowersOf1024() {
        assertThat(Stream.of(0.0, 1023.0, 1024.0, 1.5 * (1 << 30)).map(Units::bytes))
                .containsExactly("0 B", "1,023 B", "1.00 KiB", "1.50 GiB");
    }

    @Test
    void aShareIsNeverRoundedToAllOrNothing() {
        assertThat(Stream.of(0.0, 1e-6, 0.042, 0.42, 0.996, 0.99999, 1.0).map(Units::share))
                .containsExactly("0%", "<0.1%", "4.2%", "42%", "99.6%", ">99.9%", "100%");
        assertThat(Stream.of(-0.41, 0.0, 0.042).map(Units::change)).containsExactly("-41%", "0%", "+4.2%");
    }

    @Test
    void plainNumbersHaveNoExponent() {
        assertThat(Stream.of(2e22, 1e7, 1e-4, -1e-4, 0.1 + 0.2).map(value -> Units.plain(value, 3)))
                .containsExactly("20000000000000000000000", "10000000", "0", "0", "0.3");
    }

    @Test
    void aMissingValueIsADashForPeopleAndEmptyInAFile() {
        for (Metric metric : Metric.values()) {
            assertThat(metric.format(Double.NaN)).isEqualTo("-");
            assertThat(metric.plain(Double.NaN)).isEmpty();
        }
    }
}
