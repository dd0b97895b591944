package loiter.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import loiter.conf.InvalidValueException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantityTest {
    @ParameterizedTest
    @CsvSource({
        "DURATION, 0, 0", "DURATION, 1.5s, 1.5e9", "DURATION, 2 s, 2e9", "DURATION, 5m, 3e11",
                "DURATION, 2 Hours, 7.2e12",
        "DURATION, .5ms, 5e5", "SIZE, 128m, 134217728", "SIZE, 1.5 GiB, 1610612736", "SIZE, 2KB, 2048", "SIZE, 7b, 7",
        "RATE, 500MB/s, 5e8", "RATE, 10Gbps, 1.25e9", "RATE, 10gbps, 1.25e9", "RATE, 8 Mb/s, 1e6",
                "RATE, 1Gbit/s, 1.25e8",
        "RATE, 1MiB/s, 1048576", "RATE, 2GBps, 2e9", "NUMBER, 1_000_000, 1e6", "NUMBER, 1e3, 1000"
    })
    void readsUnitsAsPeopleTypeThem(Quantity quantity, String text, double expected) {
        assertThat(quantity.parse(text).doubleValue()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "DURATION, 2, needs a unit", "SIZE, 32, needs a unit", "DURATION, '1,5s', decimal point",
                "DURATION, 2g, not one of its units",
        "RATE, 500mb/s, bits or bytes", "RATE, 10GBPS, bits or bytes", "RATE, 10g, not one of its units",
                "NUMBER, NaN, a number"
    })
    void namesTheCauseOfAnAmbiguity(Quantity quantity, String text, String cause) {
        assertThatThrownBy(() -> quantity.parse(text))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "DURATION, 1.5e9, 1500ms",
        "DURATION, 6e11, 10min",
        "DURATION, 250, 0.00025ms",
        "SIZE, 134217728, 128m",
        "LINK_RATE, 1.25e9, 10Gbps",
        "RATE, 5e8, 500MB/s",
        "NUMBER, 0.1, 0.1",
        "NUMBER, 2e-3, 0.002"
    })
    void writesTheShortestForm(Quantity quantity, double value, String expected) {
        assertThat(quantity.format(value)).isEqualTo(expected);
    }

    @Test
    void anyValueReadsBackExactly() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 2000; i++) {
            double value = Math.pow(10, random.nextDouble(-12, 18));
            for (Quantity quantity : Quantity.values()) {
                assertThat(quantity.parse(quantity.format(value)).doubleValue()).isEqualTo(value);
            }
        }
    }
}
