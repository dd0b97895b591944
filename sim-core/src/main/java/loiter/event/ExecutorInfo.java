package loiter.event;

import org.jspecify.annotations.Nullable;

/** An executor. Its index counts the application's executors in order of joining. */
public record ExecutorInfo(
        AppInfo app,
        int index,
        String id,
        String host,
        @Nullable String rack,
        int cores,
        long memory) {}
