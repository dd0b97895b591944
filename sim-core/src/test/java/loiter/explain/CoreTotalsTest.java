package loiter.explain;

import static org.assertj.core.api.Assertions.assertThat;

import loiter.event.AppInfo;
import org.junit.jupiter.api.Test;

class CoreTotalsTest {
    @Test
    void aFreeSlotIsNotTakenForLeftOverCores() {
        CoreTotals totals = new CoreTotals(new AppInfo(0, "app", 0.1));
        totals.executorChanged(0, 1, 1);
        totals.change(0, 1, 0.8, 0.1);
        assertThat(totals.read(1000).delay()).isEqualTo(1000);
    }
}
