package loiter.event;

import org.jspecify.annotations.Nullable;

/** One copy of a scenario's job. */
public record JobInfo(
        AppInfo app,
        int id,
        String name,
        int copy,
        @Nullable String pool,
        @Nullable String group,
        long submitMillis) {}
