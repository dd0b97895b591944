package loiter.cli.terminal;

import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar that counts runs on a terminal and leaves nothing behind. Anywhere else it shows nothing. */
public final class RunCounter implements AutoCloseable {
    private static final int COLUMNS = 72;
    private static final int REDRAW_MILLIS = 200;

    private final Terminal terminal;
    private @Nullable ProgressBar bar;

    public RunCounter(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Takes one call at a time. */
    public void show(long done, long total) {
        if (!terminal.isInteractive() || total == 1) {
            return;
        }
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Runs")
                    .setInitialMax(total)
                    .startsFrom(done, Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MILLIS)
                    .setConsumer(new DelegatingProgressBarConsumer(terminal::status, COLUMNS))
                    .build();
        }
        bar.maxHint(total).stepTo(done);
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            terminal.status("");
        }
    }
}
