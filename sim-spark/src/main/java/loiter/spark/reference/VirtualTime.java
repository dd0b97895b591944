package loiter.spark.reference;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import loiter.scheduler.Backend;
import org.apache.spark.util.Clock;

/** Spark's clock and timers, run by the simulation. */
record VirtualTime(Backend backend) implements Clock {
    /** Spark takes a time of 0 to mean that something has not happened. */
    private static final long EPOCH = 1_000_000;

    @Override
    public long getTimeMillis() {
        return EPOCH + backend.nowMillis();
    }

    @Override
    public long nanoTime() {
        return TimeUnit.MILLISECONDS.toNanos(getTimeMillis());
    }

    @Override
    public long waitTillTime(long time) {
        throw new UnsupportedOperationException("nothing may block in virtual time");
    }

    /** Spark only sets these timers, and never looks at the futures. */
    ScheduledExecutorService timer(Backend.Alarm kind) {
        return new ScheduledThreadPoolExecutor(0) {
            @Override
            @SuppressWarnings("NullAway")
            public ScheduledFuture<?> schedule(Runnable action, long delay, TimeUnit unit) {
                backend.setAlarm(unit.toMillis(delay), kind, action);
                return null;
            }
        };
    }
}
